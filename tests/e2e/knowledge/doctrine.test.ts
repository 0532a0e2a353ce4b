import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { createWorld } from "../../support/world.ts";
import { doc, overStdio, printed, refused, toolAnswers } from "./session.ts";

const RIGOR = ".candyland/doctrine/core/review-rigor.md";
test("detritus mcp offers the ten tools in few bytes", async () => {
  const [{ tools }] = await overStdio(await createWorld(), [{ method: "tools/list" }]);

  expect(tools.map(({ name }) => name).join(" ")).toBe(
    "kb_list kb_get kb_search kb_sections code_outline code_map code_graph skill_put skill_search skill_get",
  );
  expect(tools.map(({ description }) => description).join("").length).toBeLessThan(500);
});

test("a repo's documents override the user's, and those the built-in ones, on stdio as in the CLI", async () => {
  const world = await createWorld();
  const repo = await world.repo({ files: { [RIGOR]: doc("The repo's."), "src/a.txt": "" } });
  writeFiles(join(world.env.CANDYLAND_HOME, "doctrine"), {
    "core/review-rigor.md": doc("The user's."),
    "core/build.md": doc("# Ours\n\n## Tabs\n\nIndent with zebra stripes."),
  });
  const kb = (...args) => printed(world, ["kb", ...args], { cwd: join(repo.path, "src") });

  const overMcp = await toolAnswers(world, [
    ["kb_get", { name: "review-rigor" }],
    ["kb_get", { name: "core/build", section: "tabs" }],
    ["kb_sections", { name: "core/build" }],
    ["kb_search", { query: "zebras" }],
  ]);

  expect(overMcp).toEqual([
    "The repo's.",
    "## Tabs\n\nIndent with zebra stripes.",
    "# Ours\n## Tabs",
    "core/build > Tabs\nIndent with zebra stripes.",
  ]);
  expect([
    await kb("get", "review-rigor"),
    await kb("get", "core/build", "--section", "tabs"),
    await kb("sections", "core/build"),
    await kb("search", "zebras"),
  ]).toEqual(overMcp);
  expect(await kb("list")).toContain("core/build: A document of our own.\ncore/charter: ");
  expect(await refused(world, ["kb", "get", "truthseaker"])).toContain("Did you mean core/truthseeker?");
  expect(await refused(world, ["kb", "get"])).toContain("missing required argument");
});
