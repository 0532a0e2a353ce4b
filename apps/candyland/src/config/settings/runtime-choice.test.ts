import { expect, test } from "vitest";
import { runtimeOfRole, runtimesInUse, withChoice } from "./runtime-choice.ts";

const settings = {
  runtime: "claude",
  model: "opus",
  roles: { coder: { model: "sonnet", maxTurns: 9 }, reviewer: { runtime: "codex", model: "gpt" } },
};

test.each([
  [{}, "claude opus, claude sonnet, codex gpt"],
  [{ runtime: "claude", model: "haiku" }, "claude haiku, claude sonnet, codex gpt"],
  [{ runtime: "opencode" }, "opencode, opencode, codex gpt"],
  [{ runtime: "codex", model: "mini" }, "codex mini, codex mini, codex gpt"],
  [{ roles: { coder: { runtime: "codex" } } }, "claude opus, codex, codex gpt"],
  [{ roles: { reviewer: { runtime: "claude" } } }, "claude opus, claude sonnet, claude opus"],
])("with %j, the tech lead, the coder and the reviewer run on %s", (choice, expected) => {
  const chosen = withChoice(settings, choice);
  const onEach = ["tech-lead", "coder", "reviewer"].map((role) => Object.values(runtimeOfRole(role, chosen)).join(" "));
  expect(onEach.map((text) => text.trim()).join(", ")).toBe(expected);
  expect(chosen.roles.coder.maxTurns).toBe(9);
});

test("the runtimes in use are those of the roles, and the fallback", () => {
  const used = runtimesInUse({ ...settings, fallbackRuntime: "opencode" });
  expect(used.map(({ runtime }) => runtime)).toEqual(["claude", "codex", "opencode"]);
});
