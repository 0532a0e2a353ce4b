import { posix } from "node:path";
import { nearestFolder } from "../../clone/root.ts";
import { build, type Ecosystem, type Project, test } from "../ecosystem.ts";
import { isOwn, outside, type Tree } from "../tree.ts";
import { directives } from "./go-mod.ts";

/** The go command ignores these folders. */
export const IGNORED = /(^|\/)(testdata|vendor|[._][^/]*)\//;

const entriesOf = (verb: string, text: string) => directives(text, verb).flatMap(([first]) => first ?? []);

/** Under a go.work, go refuses a module that is not listed there. */
async function isLeftOutOfWorkspace(tree: Tree, folder: string, workspaces: Set<string>): Promise<boolean> {
  const workspace = nearestFolder(`${folder}/go.mod`, workspaces);
  if (workspace === undefined) return false;
  const members = entriesOf("use", (await tree.at(workspace).read("go.work")) ?? "");
  return !members.some((member) => posix.join(workspace, member, "/") === `${folder}/`);
}

/** `./...` stops at a nested go.mod, so each module has commands of its own. */
async function projects(tree: Tree): Promise<Project[]> {
  const modules = new Set(
    tree.foldersWith(/^go\.mod$/).filter((folder) => folder === "." || !IGNORED.test(`${folder}/`)),
  );
  if (modules.size === 0) return [];
  // `go test` fails in a module with no package, such as one that only pins tools.
  const sources = tree.all.filter((path) => /(?<!(^|\/)tools)\.go$/.test(path) && !IGNORED.test(path));
  const withCode = new Set(sources.map((path) => nearestFolder(path, modules)));
  const isChecked = (folder: string) =>
    folder === "." ? withCode.has(folder) || modules.size === 1 : withCode.has(folder) && isOwn(`${folder}/`);
  const workspaces = new Set(tree.foldersWith(/^go\.work$/));

  const found: Project[] = [];
  for (const folder of [...modules].filter(isChecked)) {
    const manifest = (await tree.at(folder).read("go.mod")) ?? "";
    const go = (await isLeftOutOfWorkspace(tree, folder, workspaces)) ? "GOWORK=off go" : "go";
    found.push({
      folder,
      program: "go",
      setup: [],
      checks: [build(`${go} build ./...`), test(`${go} test ./...`)],
      name: entriesOf("module", manifest)[0],
      dependsOn: entriesOf("require", manifest),
    });
  }
  return found;
}

export const go: Ecosystem = {
  manifests: ["go.mod"],
  source: /\.go$/,
  testCommand: /^go test( |$)/,
  projects,
  async covered(tree, sources) {
    const modules = tree.foldersWith(/^go\.mod$/).filter((folder) => !/(^|\/)testdata(\/|$)/.test(folder));
    return outside(modules, sources);
  },
};
