import { expect, test } from "vitest";
import { runtimes } from "../../agents/runtimes/registry.ts";
import { Settings } from "../../config/settings/settings.ts";
import { requirePrices } from "./runtimes.ts";

const rates = { gpt: { input: 1, output: 5 } };
const reviewer = (model) => ({ roles: { reviewer: { runtime: "codex", model } } });
const capOn = (settings) => () => requirePrices(runtimes, Settings.parse(settings));

test.each([reviewer(), { ...reviewer("other"), rates }, { fallbackRuntime: "codex" }])(
  "a dollar cap is refused with %j",
  (settings) => expect(capOn(settings)).toThrow("on codex is unknown, so --cost-cap cannot be held"),
);

test.each([{}, { ...reviewer("gpt-9"), rates }, { ...reviewer(), rates }])("and taken with %j", (settings) =>
  expect(capOn(settings)).not.toThrow(),
);
