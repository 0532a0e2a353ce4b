import { join } from "node:path";
import { SourceChanges } from "./code/changes/source-changes.ts";
import { Code } from "./code/code.ts";
import { ParserThread } from "./code/parser-thread.ts";
import type { CodeCaller } from "./code/scope.ts";
import { type FindWork, Lessons } from "./lessons/lessons.ts";
import { type DoctrineFile, doctrineFilesIn, isDocument, openLibrary } from "./library.ts";
import type { UsersKnowledge } from "./users-knowledge.ts";

export type Installation = ReturnType<typeof openInstallation>;

/** The knowledge of one installation, with its bundled files in `assets`, and one home. It reads nothing yet. */
export function openInstallation(assets: string, home: string, findWork: FindWork) {
  const thread = new ParserThread(assets, join(home, "cache"));
  const sourceChanges = new SourceChanges(thread);

  const ofUser = (usersDoctrine: () => DoctrineFile[], lessons: Lessons) => ({
    /** A repo's documents override the user's, which override the built-in ones. */
    library: (ofRepos: DoctrineFile[][]) => openLibrary([join(assets, "doctrine"), usersDoctrine(), ...ofRepos]),
    code: (caller: CodeCaller) => new Code(thread, caller),
    sourceChanges,
    lessons,
    async usersOwn(): Promise<UsersKnowledge> {
      const documents = usersDoctrine().filter(isDocument);
      const doctrine = documents.map(({ path, read }) => ({ path, text: read() }));
      return { doctrine, lessons: await lessons.verified() };
    },
  });

  return {
    ...ofUser(() => doctrineFilesIn(join(home, "doctrine")), new Lessons(join(home, "lessons"), findWork)),
    /** On a worker: with that user's doctrine and lessons in the place of this home's. The lessons are kept in `folder`. */
    forOtherUser(users: UsersKnowledge, folder: string) {
      const lessons = new Lessons(folder, findWork);
      lessons.adopt(users.lessons);
      return ofUser(() => users.doctrine.map(({ path, text }) => ({ path, origin: path, read: () => text })), lessons);
    },
  };
}
