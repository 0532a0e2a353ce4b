import { z } from "zod";
import type { Tree } from "../../tree.ts";

const Strings = z.array(z.string()).catch([]);
const Table = z.record(z.string(), z.unknown());
const Group = z.array(z.union([z.string(), z.object({ "include-group": z.string() })])).catch([]);
const optional = <T>(schema: z.ZodType<T>) => schema.optional().catch(undefined);

const Poetry = z.object({
  name: optional(z.string()),
  dependencies: Table.catch({}),
  extras: z.record(z.string(), Strings).catch({}),
  group: z
    .record(z.string(), z.object({ optional: z.boolean().catch(false), dependencies: Table.catch({}) }))
    .catch({}),
});

const Pyproject = z.object({
  "build-system": optional(Table),
  "dependency-groups": z.record(z.string(), Group).catch({}),
  project: optional(
    z.object({
      name: optional(z.string()),
      dependencies: Strings,
      "optional-dependencies": z.record(z.string(), Strings).catch({}),
    }),
  ),
  tool: z
    .object({
      poetry: optional(Poetry),
      tox: optional(Table),
      uv: optional(z.object({ workspace: optional(z.object({ members: Strings, exclude: Strings })) })),
    })
    .catch({}),
});
export type Pyproject = z.infer<typeof Pyproject>;

export const pyprojectIn = (tree: Tree): Promise<Pyproject> => tree.toml("pyproject.toml", Pyproject);

/** The package that a requirement names, in the normal form of PEP 503. */
export const packageNameOf = (requirement: string): string =>
  (requirement.match(/^[\w.-]+/)?.[0] ?? "").toLowerCase().replace(/[_.-]+/g, "-");

/** The requirements of a dependency group, with those of the groups that it includes. */
export function requirementsOfGroup(pyproject: Pyproject, name: string, includers: string[] = []): string[] {
  const entries = includers.includes(name) ? [] : (pyproject["dependency-groups"][name] ?? []);
  return entries.flatMap((entry) =>
    typeof entry === "string" ? entry : requirementsOfGroup(pyproject, entry["include-group"], [name, ...includers]),
  );
}

const isForTests = (name: string): boolean => /^test(s|ing)?$/.test(name);

/** Of some named lists of requirements, those meant for tests, or else the first that holds pytest. */
function chooseForTests(lists: [name: string, requirements: string[]][]): string[] {
  const names = lists.map(([name]) => name);
  const withPytest = lists.find(([, requirements]) =>
    requirements.some((each) => /^pytest(-|$)/.test(packageNameOf(each))),
  );
  if (names.some(isForTests)) return names.filter(isForTests);
  return withPytest ? [withPytest[0]] : [];
}

export const testExtrasOf = ({ project, tool }: Pyproject): string[] =>
  chooseForTests(Object.entries({ ...tool.poetry?.extras, ...project?.["optional-dependencies"] }));

export function testGroupsOf(pyproject: Pyproject): string[] {
  const standard = Object.keys(pyproject["dependency-groups"]).sort(
    (a, b) => Number(b === "dev") - Number(a === "dev"),
  );
  const poetry = Object.entries(pyproject.tool.poetry?.group ?? {});
  return chooseForTests([
    ...standard.map((name): [string, string[]] => [name, requirementsOfGroup(pyproject, name)]),
    ...poetry.map(([name, { dependencies }]): [string, string[]] => [name, Object.keys(dependencies)]),
  ]);
}

export function dependenciesOf(pyproject: Pyproject): string[] {
  const { project, tool } = pyproject;
  return [
    ...(project?.dependencies ?? []),
    ...Object.values(project?.["optional-dependencies"] ?? {}).flat(),
    ...Object.keys(pyproject["dependency-groups"]).flatMap((name) => requirementsOfGroup(pyproject, name)),
    ...Object.keys(tool.poetry?.dependencies ?? {}),
  ].map(packageNameOf);
}
