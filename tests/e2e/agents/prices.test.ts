import { expect, onTestFinished, test } from "vitest";
import { costOf, rateOf } from "../../../apps/candyland/src/agents/runtimes/claude/rates.ts";
import { apiUsage } from "../../../packages/replay/src/scenario/usage.ts";
import { serveModel } from "../../../packages/replay/src/scripted-model/model-server.ts";
import { programs } from "../../support/programs.ts";
import { createWorld } from "../../support/world.ts";

const MODELS = [
  ...["opus", "sonnet", "haiku", "fable", "a-model-of-another-maker"],
  ...["fable-5", "fable-5-1", "opus-4-6", "opus-5", "sonnet-4-5-20250929", "sonnet-5", "haiku-4-5"].map(
    (name) => `claude-${name}`,
  ),
];

test("a reply's estimated price is what the real claude then states, for each model", async () => {
  const usage = { input: 1000, output: 10_000, cacheWrite: 20_000, cacheRead: 90_000 };
  const model = await serveModel({ answer: () => ({ kind: "reply", reply: { text: "Hello.", calls: [], usage } }) });
  onTestFinished(model.close);
  const world = await createWorld({ env: model.env });

  for (const name of MODELS) {
    const { json } = await world.exec(programs.claude, ["-p", "--output-format", "json", "--model", name], {
      input: "Hi",
    });
    for (const known of [name, model.requests.at(-1).body.model]) {
      expect(costOf(apiUsage(usage), rateOf(known, {})), known).toBeCloseTo(json.total_cost_usd, 8);
    }
  }
});
