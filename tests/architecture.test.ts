import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";

const root = join(import.meta.dirname, "..");
const SIDECAR = "apps/candyland/src/";

const basics = ["errors.ts", "lineage.ts", "together.ts", "text/"];

/**
 * What each layer of the sidecar may import besides its own files, by the start of the path. The first row that fits a
 * file applies. Of those under `types` it may import only types. Biome forbids cycles between files.
 */
const layers = {
  "main.ts": { values: [""] },
  "sidecar.ts": {
    values: [...basics, "config/", "sandbox/", "store/", "engine/", "agents/", "workspace/", "services/", "http/"],
    types: ["forge/"],
  },
  "worker.ts": { values: [...basics, "config/", "sandbox/", "engine/", "services/", "http/"] },
  "flags.ts": { values: ["config/"] },
  "http/": { values: [...basics, "config/", "sandbox/ssh/protocol.ts"], types: ["services/", "sandbox/"] },
  "services/": {
    values: [...basics, "config/", "sandbox/", "store/", "engine/", "agents/", "workspace/", "flows/"],
    types: ["forge/"],
  },
  "flows/follow-up/": flows("flows/run/"),
  "flows/run/": flows(),
  "flows/verify/": flows(),
  "flows/quest/": flows(),
  "flows/campaign/": flows(),
  "flows/": flows(),
  "agents/runtimes/": { values: [...basics, "config/", "agents/usage.ts"], types: ["agents/runtime.ts", "sandbox/"] },
  "agents/": { values: [...basics, "config/", "store/", "engine/"], types: ["sandbox/", "forge/forge.ts"] },
  "forge/github/": { values: [...basics, "config/", "forge/"] },
  "forge/gitlab/": { values: [...basics, "config/", "forge/"] },
  "forge/shared/": { values: [...basics, "config/"], types: ["forge/"] },
  "forge/": { values: [], types: ["config/"] },
  "workspace/": { values: [...basics, "config/", "sandbox/"] },
  "sandbox/": { values: [...basics, "config/"] },
  "engine/": { values: [...basics, "config/", "store/"] },
  "store/": { values: [...basics, "config/"] },
  "config/": { values: basics },
  "text/": { values: [] },
  "": { values: [] },
};

/** A flow decides, and acts only through the ports of its context. From the layers below it takes pure functions. */
function flows(...siblings) {
  return {
    values: [
      ...basics,
      ...siblings,
      "config/settings/",
      "flows/context.ts",
      "flows/shared/",
      "agents/jobs.ts",
      "agents/mailbox.ts",
      "workspace/repo-states.ts",
      "workspace/setup/lockfiles.ts",
    ],
    types: [
      "config/",
      "store/scoped/",
      "engine/execution.ts",
      "engine/waits.ts",
      "engine/budget/budget.ts",
      "agents/assignment.ts",
      "forge/forge.ts",
      "forge/dialect.ts",
      "forge/conversations.ts",
      "workspace/workspaces.ts",
    ],
  };
}

/** Only `main.ts` says which implementation of a port is used. */
const implementations = ["agents/runtimes/", "forge/github/", "forge/gitlab/"];

const imports = ["apps", "packages"]
  .flatMap((group) => readdirSync(join(root, group)).map((name) => `${group}/${name}/src`))
  .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => `${folder}/${file}`))
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => /\.tsx?$/.test(file) && !/\.test\.ts$|\/fixtures\//.test(file))
  .flatMap((file) => {
    const statements = /^(?:import|export) (type )?(?:[^;"]* from )?"([^"]+)"|import\("([^"]+)"\)/gm;
    return [...readFileSync(join(root, file), "utf8").matchAll(statements)].map(([, type, name, dynamic]) => {
      const specifier = name ?? dynamic;
      const target = specifier.startsWith(".") ? posix.join(posix.dirname(file), specifier) : specifier;
      return { file, target, isType: type !== undefined };
    });
  });

const inSidecar = imports
  .filter(({ file, target }) => file.startsWith(SIDECAR) && target.startsWith(SIDECAR))
  .map(({ file, target, isType }) => ({
    file: file.slice(SIDECAR.length),
    target: target.slice(SIDECAR.length),
    isType,
  }));

const isUnder = (prefixes, path) => prefixes.some((prefix) => path.startsWith(prefix));
const packageOf = (path) => path.split("/", 2).join("/");
const described = (found) => found.map(({ file, target }) => `${file} imports ${target}`);

test("each layer of the sidecar imports only what the table allows", () => {
  const forbidden = inSidecar.filter(({ file, target, isType }) => {
    const [layer, { values, types = [] }] = Object.entries(layers).find(([prefix]) => file.startsWith(prefix));
    const own = layer.endsWith("/") && layer !== "flows/" ? [layer] : [];
    return !isUnder([...own, ...values, ...(isType ? types : [])], target);
  });
  expect(inSidecar.length).toBeGreaterThan(500);
  expect(described(forbidden)).toEqual([]);
});

test("only the entry point names a runtime or a forge", () => {
  const named = inSidecar.filter(({ file, target }) =>
    implementations.some((folder) => target.startsWith(folder) && !file.startsWith(folder) && file !== "main.ts"),
  );
  expect(described(named)).toEqual([]);
});

test("flows reach neither the file system, nor a process, nor the database", () => {
  const pure = ["zod", "p-queue", "picomatch", "node:path", "node:util", "@candyland/contracts", SIDECAR];
  const effects = imports.filter(({ file, target }) => file.startsWith(`${SIDECAR}flows/`) && !isUnder(pure, target));
  expect(described(effects)).toEqual([]);
});

test("nothing imports an app, and a package is imported by its name", () => {
  const apps = ["@candyland/detritus", "@candyland/sidecar", "@candyland/dashboard"];
  const reachesOut = ({ file, target }) =>
    isUnder(["apps/", "packages/"], target) && packageOf(target) !== packageOf(file);
  expect(described(imports.filter((found) => apps.includes(found.target) || reachesOut(found)))).toEqual([]);
});

test("the product starts processes only through packages/process", () => {
  const starters = imports.filter(
    ({ file, target }) =>
      /^(node:)?child_process$/.test(target) && !["packages/process", "packages/replay"].includes(packageOf(file)),
  );
  expect(described(starters)).toEqual([]);
});
