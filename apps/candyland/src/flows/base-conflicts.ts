import { z } from "zod";
import { together } from "../engine/execution.ts";
import type { Context } from "./context.ts";
import { footingIn, type Standing } from "./standing.ts";
import { View } from "./view.ts";

/** Whether a base has since moved in a way that conflicts with the work. */
export function conflictsWithBase(
  context: Context,
  key: string,
  { standing, changed }: { standing: Standing; changed: string[] },
): Promise<boolean> {
  return context.step(`${key}/conflicts`, z.boolean(), async () => {
    const bases = await together(changed.map(async (repo) => ({ repo, commit: await context.repo(repo).fetchBase() })));
    const moved = bases.filter(({ repo, commit }) => commit !== footingIn(standing, repo).base);
    const view = new View(context, `${key}/conflicts`, { standing, plus: moved });
    const opened = await together(moved.map(({ repo }) => view.open(context.repo(repo))));
    await view.close();
    return opened.some(({ conflicting }) => conflicting.length > 0);
  });
}
