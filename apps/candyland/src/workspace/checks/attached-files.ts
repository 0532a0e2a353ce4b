import { readAttachment } from "../../config/read-attachment.ts";
import type { AttachmentSpec } from "../../config/settings/spec.ts";
import type { Git } from "../git/git.ts";

/** A shorter text may be part of another file by chance. */
const SHORTEST_PART = 200;

/** An attachment that must stay out of the repo. */
interface PrivateFile extends AttachmentSpec {
  text: string;
  base64: string;
}

/** git may convert line ends, and an editor may add a last newline or drop a byte order mark. */
const comparable = (text: string) => text.replaceAll("\r", "").trim();

function read(attachment: AttachmentSpec): PrivateFile {
  const bytes = readAttachment(attachment);
  return { ...attachment, text: comparable(bytes.toString()), base64: bytes.toString("base64") };
}

function isHeldBy(contents: string, { text, base64 }: PrivateFile): boolean {
  if (text.length < SHORTEST_PART) return text !== "" && contents === text;
  return contents.includes(text) || contents.includes(base64);
}

/** Whether one of the commits has the file already, under any name. */
async function isCommitted(git: Git, commits: string[], { path }: PrivateFile): Promise<boolean> {
  const blob = await git.read(["hash-object", "--no-filters", "--", path]);
  const list = (commit: string) => git.read(["ls-tree", "-r", commit], { maxBytes: Number.POSITIVE_INFINITY });
  return (await Promise.all(commits.map(list))).some((tree) => tree.includes(blob));
}

/**
 * Returns a function that names the attachments which a new file holds whole, and which `parents` and that file's
 * earlier versions do not.
 */
export function attachmentFinder(git: Git, attachments: AttachmentSpec[], parents: string[]) {
  const files = attachments.filter(({ mayBeCommitted }) => !mayBeCommitted).map(read);
  return async (text: string, earlierTexts: () => Promise<string[]>): Promise<string[]> => {
    const contents = files.length > 0 ? comparable(text) : "";
    const names: string[] = [];
    for (const file of files.filter((file) => isHeldBy(contents, file))) {
      const wasThere = (await earlierTexts()).some((earlier) => isHeldBy(comparable(earlier), file));
      if (!wasThere && !(await isCommitted(git, parents, file))) names.push(file.name);
    }
    return names;
  };
}

export const attachmentProblem = (path: string, name: string): string =>
  `${path} holds the attachment ${name}, which the user did not ask to have committed. Take it out, with \`git rm\` if ` +
  "it is a copy. If a test needs such data, write a small sample of your own. If the work cannot do without the file, " +
  `say so in your report's warnings: the user allows it with the words "commit ${name}".`;
