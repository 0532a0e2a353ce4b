import { z } from "zod";
import { created, type Reply } from "../../forge/exchange.ts";
import { found } from "../exchange.ts";
import type { Issue } from "../issuables.ts";
import { ACCESS_LEVELS } from "../project.ts";
import { type Call, type ProjectRoutes, page } from "./routing.ts";
import { noteJson } from "./shapes.ts";

const NewNote = z.object({ body: z.string().min(1) });

function visibleNotes({ project, login }: Call, target: Issue) {
  return target.notes.filter(({ internal }) => !internal || project.accessLevel(login) >= ACCESS_LEVELS.read);
}

async function addNote({ project, login, input }: Call, target: Issue, discussion?: string): Promise<Reply> {
  const note = await project.comment(target, input(NewNote).body, login, { discussion });
  return note ? created(noteJson(project, target, note)) : { status: 202, body: { commands_changes: {}, summary: [] } };
}

/** Issues and merge requests have the same routes for notes and discussions, each under its own `path`. */
export function noteRoutes(path: string, targetOf: (call: Call) => Issue): ProjectRoutes {
  return {
    // Unless asked otherwise, the newest is first.
    [`GET ${path}/notes`]: (call) => {
      const target = targetOf(call);
      const notes = visibleNotes(call, target).map((note) => noteJson(call.project, target, note));
      return page(call.url.searchParams.get("sort") === "asc" ? notes : notes.reverse(), call.url);
    },

    [`POST ${path}/notes`]: (call) => addNote(call, targetOf(call)),

    [`GET ${path}/discussions`]: (call) => {
      const target = targetOf(call);
      const visible = visibleNotes(call, target);
      const discussions = [...new Set(visible.map(({ discussion }) => discussion))].map((id) => {
        const own = visible.filter(({ discussion }) => discussion === id);
        const notes = own.map((note) => noteJson(call.project, target, note));
        return { id, individual_note: notes[0]?.type === null, notes };
      });
      return page(discussions, call.url);
    },

    [`POST ${path}/discussions/:name/notes`]: (call) => {
      const target = targetOf(call);
      const first = visibleNotes(call, target).find(({ discussion }) => discussion === call.name);
      return addNote(call, target, found(first, "Discussion").discussion);
    },
  };
}
