import { posix } from "node:path";
import { shellQuoted } from "../../text/strings.ts";
import { foldersWith, nearestFolder, type Root } from "../clone/root.ts";

/** The go command ignores these folders. */
const SKIPPED = /(^|\/)(testdata|vendor|[._][^/]*)\//;

const quoted = (word: string) => (/^[\w./-]+$/.test(word) ? word : shellQuoted(word));

/** The modules that a go.work lists. */
function membersOf(workspace: string): string[] {
  const directives = workspace.replace(/\/\/.*/g, "").matchAll(/^[ \t]*use\b\s*(?:\(([^)]*)\)|(.*))/gm);
  const lines = [...directives].flatMap(([, block, single]) => (block ?? single ?? "").split("\n"));
  const folders = lines.map((line) => line.trim().replace(/^["`]|["`]$/g, "")).filter(Boolean);
  return folders.map((folder) => posix.join(folder, ".").replace(/\/$/, ""));
}

interface GoModule {
  folder: string;
  build: string;
  test: string;
}

/** `./...` stops at a nested go.mod, so each module has commands of its own. */
export async function goModules(root: Root): Promise<GoModule[]> {
  if (!root.files.includes("go.mod") && !root.files.includes("go.work")) return [];
  const paths = (await root.paths()).filter((path) => !SKIPPED.test(path));
  const folders = foldersWith("go.mod", paths);
  // `go test` fails in a module with no package, such as one that only pins tools.
  const sources = paths.filter((path) => path.endsWith(".go") && posix.basename(path) !== "tools.go");
  const withCode = new Set(sources.map((path) => nearestFolder(path, folders)));
  const workspace = root.files.includes("go.work") ? membersOf((await root.read("go.work")) ?? "") : undefined;

  const modules = [...folders].filter((folder) => withCode.has(folder) || (folder === "." && folders.size === 1));
  return modules.sort().map((folder) => {
    // Under a go.work, go refuses a module that is not listed there.
    const go = workspace && !workspace.includes(folder) ? "GOWORK=off go" : "go";
    const start = folder === "." ? go : `cd ${quoted(`./${folder}`)} && ${go}`;
    return { folder, build: `${start} build ./...`, test: `${start} test ./...` };
  });
}
