import { join, posix } from "node:path";
import { shellQuoted } from "../../../text/strings.ts";
import { IGNORED } from "../../discovery/ecosystems/go.ts";
import { directives } from "../../discovery/ecosystems/go-mod.ts";
import type { Dependency, LinkedPackage, Linker } from "../linker.ts";
import type { WorkArea } from "../work-area.ts";

function dependenciesIn(text: string): Dependency[] {
  const replaced = directives(text, "replace").map((words) => {
    const target = words[words.indexOf("=>") + 1] ?? "";
    return { name: words[0], path: /^\.{0,2}\//.test(target) ? target : undefined };
  });
  const required = directives(text, "require").map(([name]) => ({ name }));
  const used = directives(text, "use").map(([path]) => ({ path }));
  return [...replaced, ...required.filter(({ name }) => !replaced.some((other) => other.name === name)), ...used];
}

const replacementOf = ({ name, location }: LinkedPackage) => `replace ${name} => ${JSON.stringify(location)}\n`;

/** A workspace of all the consumer's modules, outside the worktree. */
async function writeWorkspace(consumer: WorkArea, packages: LinkedPackage[]): Promise<string> {
  const file = join(consumer.around, "linked.work");
  const modules = (await consumer.files.paths()).filter((path) => /(^|\/)go\.mod$/.test(path) && !IGNORED.test(path));
  const folders = modules.map((path) => shellQuoted(join(consumer.path, posix.dirname(path))));
  await consumer.write(file, undefined);
  await consumer.run(`go work init ${folders.join(" ")}`, ".", { GOWORK: file });
  await consumer.write(file, [consumer.read(file), ...packages.map(replacementOf)].join("\n"));
  return file;
}

/** A `replace` without a version stands for every version of a module, also one that has no tag yet. */
export const go: Linker = {
  manifests: /(^|\/)go\.(mod|work)$/,
  lockfiles: ["go.sum", "go.work.sum"],

  read: (text) => ({ name: directives(text, "module")[0]?.[0], dependencies: dependenciesIn(text) }),

  /** Only the main module's replacements count, so it needs those of the library's own dependencies too. */
  rewrite(text, _file, { all }) {
    const isReplaced = (line: string) =>
      line.includes("=>") && all.some(({ name }) => line.split(/\s+/).includes(name));
    const kept = text.split("\n").filter((line) => !isReplaced(line));
    return [...kept, ...all.map(replacementOf)].join("\n");
  },

  /** With `-e` it goes on past a package that it cannot find, which the checks then report. */
  async updateLockfile(consumer, folder) {
    if (consumer.read(join(folder, "go.mod"))) await consumer.runOnce("go mod tidy -e", folder);
  },

  async configure(consumer, packages, areManifestsRestored) {
    const flags = consumer.worktree.git.env.GOFLAGS?.replace(/(^|\s)--?mod=\S+/g, "") ?? "";
    // Otherwise a vendor folder, which holds the released version, would be used.
    const env = { GOFLAGS: `${flags} -mod=readonly`.trim() };
    return areManifestsRestored ? { ...env, GOWORK: await writeWorkspace(consumer, packages) } : env;
  },

  async otherCopy(consumer, folder, { name, location }) {
    const format = shellQuoted("{{if not .Error}}{{.Version}} in folder {{.Dir}}{{end}}");
    const output = await consumer.run(`go list -m -e -f ${format} ${shellQuoted(name)}`, folder);
    const [, version, loaded] = output.match(/^(\S*) in folder (.*)/m) ?? [];
    // A go.work may lead to the copy of the library that is next to the worktree.
    const isLinked = loaded === undefined || loaded === location || loaded.startsWith(`${consumer.around}/`);
    return isLinked ? undefined : version || loaded;
  },
};
