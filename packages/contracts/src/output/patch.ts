/** What a git patch says happened to one file. */
export interface PatchedFile {
  change: "added" | "deleted" | "renamed" | "modified";
  path: string;
  /** The same as `path`, unless it was renamed. */
  oldPath: string;
  oldMode?: string;
  newMode?: string;
  isBinary: boolean;
  /** How many lines were added and removed. */
  added: number;
  removed: number;
  /** The patch from the file's first `@@` line on. It is empty if no line of text changed. */
  hunks: string;
}

/** The files of a git patch, which may have been cut short. The diff libraries misread paths such as `a b/c.png`. */
export function patchedFiles(patch: string): PatchedFile[] {
  return patch
    .split(/\n(?=diff --git )/)
    .filter((section) => section.startsWith("diff --git "))
    .map(fileOf);
}

function fileOf(section: string): PatchedFile {
  const start = section.indexOf("\n@@ ");
  const [header, hunks] = start < 0 ? [section, ""] : [section.slice(0, start), section.slice(start + 1)];
  const [names = "", ...lines] = header.split("\n");
  const field = (name: string) => lines.find((line) => line.startsWith(`${name} `))?.slice(name.length + 1);

  const [created, deleted, renamed] = [field("new file mode"), field("deleted file mode"), field("rename to")];
  const path = renamed ? unquoted(renamed) : pathIn(names);
  const unchangedMode = field("index")?.split(" ")[1];
  return {
    change: (created && "added") || (deleted && "deleted") || (renamed && "renamed") || "modified",
    path,
    oldPath: renamed ? unquoted(field("rename from") ?? renamed) : path,
    oldMode: deleted ?? field("old mode") ?? unchangedMode,
    newMode: created ?? field("new mode") ?? unchangedMode,
    isBinary: lines.some((line) => line === "GIT binary patch" || line.startsWith("Binary files ")),
    added: hunks.split("\n+").length - 1,
    removed: hunks.split("\n-").length - 1,
    hunks,
  };
}

/** Without a rename, `diff --git a/x b/x` names one path twice, so its first half is that path. */
function pathIn(names: string): string {
  const both = names.slice("diff --git ".length);
  return unquoted(both.slice(0, Math.floor(both.length / 2))).slice("a/".length);
}

const escapes: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** Git quotes a path that has unusual characters, and writes those as C escapes, with bytes in octal. */
function unquoted(path: string): string {
  if (!path.startsWith('"')) return path;
  return path.slice(1, -1).replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_, octal: string | undefined, letter: string) => {
    if (!octal) return escapes[letter] ?? letter;
    const bytes = Uint8Array.from(octal.slice(1).split("\\"), (digits) => Number.parseInt(digits, 8));
    return new TextDecoder().decode(bytes);
  });
}

const specialModes: Record<string, string> = {
  "100755": "executable",
  "120000": "symbolic link",
  "160000": "submodule",
};

/** What happened to a file besides changes to its lines, such as "renamed from a.txt" and "made executable". */
export function fileRemarks({ change, oldPath, oldMode, newMode, isBinary }: PatchedFile): string[] {
  const remarks = [
    change === "renamed" ? `renamed from ${oldPath}` : change !== "modified" && change,
    modeRemark(oldMode, newMode),
    isBinary && "binary",
  ];
  return remarks.filter((remark) => typeof remark === "string");
}

/** Git shows any other change of mode as a deletion and an addition. */
function modeRemark(oldMode?: string, newMode?: string): string | undefined {
  if (!oldMode || !newMode || oldMode === newMode) return specialModes[newMode ?? oldMode ?? ""];
  return newMode === "100755" ? "made executable" : "no longer executable";
}
