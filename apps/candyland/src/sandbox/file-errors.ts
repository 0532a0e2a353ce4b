/** An error of the system about a file, as a program printed it. */
export interface FileError {
  /** It may be relative. */
  path: string;
  isWrite: boolean;
  /** What the program was making. A temporary file or folder has another name each time. */
  kind: "file" | "folder" | "temporary";
}

const READ_ONLY = process.platform === "darwin" ? /operation not permitted/i : /read-only file system/i;
const CAUSE = `(?:${READ_ONLY.source}|no such file or directory|permission denied)`;
const QUOTED = "['\"`‘](?<path>[^'\"`’]+)['\"`’]";

/** The tools for files of Codex and OpenCode name no cause. The sandbox's rules then tell whether it was a denial. */
const FAILED_WRITE = /^(?:Failed to write file |\w+: FileSystem\.(?:writeFile|makeDirectory) \()(?<path>\/.*?)\)?$/;

/** The ways in which programs word such an error. Text that only mentions a cause and a path matches none. */
const FORMS = [
  FAILED_WRITE.source,
  // touch: cannot touch '/a': Read-only file system
  `${QUOTED}: ${CAUSE}`,
  // Python: [Errno 30] Read-only file system: '/a'. Node: EROFS: read-only file system, open '/a'.
  `^[^'"\`]*${CAUSE}(?::|, \\w+) ${QUOTED}`,
  // sh: cannot create /a: Read-only file system. Java: /a (Read-only file system).
  `^[^'"\`]*?(?:^|\\s)(?<path>(?:~|\\.{1,2})?/[^:'"\`]*?)(?:: | \\()${CAUSE}`,
  `^[^'"\`]*\\s(?<path>[^\\s:'"\`]+): ${CAUSE}`,
  // Ruby: Read-only file system @ rb_sysopen - /a
  `${CAUSE} @ \\w+ - (?<path>/.*?)(?: \\(|$)`,
  "(?:connect E[A-Z]+ |[Cc]onnect to .* at unix://|dial unix )(?<path>/[^\\s:;,]*[^\\s:;,.])",
].map((form) => new RegExp(form, "i"));

const MENTIONS_CAUSE = new RegExp(`${CAUSE}|connect|${FAILED_WRITE.source}`, "im");
/** A line of a file that was shown, searched or compared, which may quote any error. */
const QUOTED_LINE = /^\s*\d+[\t→]|^[^\s:]+:\d+:\S|^[+-]/;
/** Cargo names the path two lines above the cause. */
const CAUSED_BY = /\n\nCaused by:\n +/g;
/** What claude's Write tool adds to the name of the file that it is about to replace. */
const DRAFT_SUFFIX = /\.tmp\.\d+\.[\da-f]+$/;

/** Node's recursive `mkdir` reports a read-only parent as missing. */
const NODE_MKDIR = /ENOENT: .*, mkdir '\//;
/** The last is a name that ends in a pid and random digits. */
const TEMPORARY = /temporary file|via template|mkdtemp|-\d+-[\da-f]{12}\b/;
const FOLDER = /mkdir|(?<!file or )directory|work tree dir/i;
/** Python names the call only in the traceback, just above the error. */
const PYTHON_TEMPFILE = /tempfile\.py", line .*\n.*\n(?:[ ~^]+\n)?(?=\w+Error: )/g;
const PYTHON_MKDIR = /(?:mkdir\(.*|, in makedirs)\n(?:[ ~^]+\n)?(?=\w+Error: )/g;

const LINE_CHARACTERS = 1000;
const MOST_LINES = 50;

export function fileErrorsIn(output: string): FileError[] {
  if (!MENTIONS_CAUSE.test(output)) return [];
  const lines = output
    .replace(CAUSED_BY, ": ")
    .replace(PYTHON_TEMPFILE, "\ntemporary file: ")
    .replace(PYTHON_MKDIR, "\nmkdir: ")
    .replaceAll("n't ", " not ")
    .split("\n");
  const errors = lines.filter(
    (line) => line.length <= LINE_CHARACTERS && MENTIONS_CAUSE.test(line) && !QUOTED_LINE.test(line),
  );
  return errors.slice(-MOST_LINES).flatMap((line) => {
    const path = FORMS.map((form) => form.exec(line)?.groups?.path)
      .find(Boolean)
      ?.replace(DRAFT_SUFFIX, "");
    const kind = TEMPORARY.test(line) ? "temporary" : FOLDER.test(line) ? "folder" : "file";
    const isWrite = [READ_ONLY, NODE_MKDIR, FAILED_WRITE].some((form) => form.test(line));
    return path ? { path, isWrite, kind } : [];
  });
}
