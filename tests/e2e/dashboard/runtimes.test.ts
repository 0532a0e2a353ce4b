import { pagePath } from "@candyland/contracts";
import { expect, test } from "vitest";
import { storeFileOf, withStore } from "../../support/store-file.ts";
import { createWorld } from "../../support/world.ts";
import { panel, see, sharedBrowser } from "./browser.ts";
import { faultsOf, screens } from "./scan.ts";

const { open } = sharedBrowser();

/** As if the coder had moved to a fallback, and none of its models had a known price. */
const ON_OTHER_RUNTIMES = `
  update agents set runtime = 'codex', model = 'gpt-5', cost_usd = 0, unpriced_tokens = tokens,
    earlier_runtimes = '[{"runtime": "opencode", "model": "openrouter/qwen/qwen3-coder-480b-a35b-instruct"}]'
    where job = 'build';
  update work set (cost_usd, unpriced_tokens) = (select total(cost_usd), total(unpriced_tokens) from agents);`;

test("the pages say who built and who reviewed, and that a part of the cost is unknown", async () => {
  const world = await createWorld({ scenario: [{ job: "build", steps: [{ write: { "hello.txt": "hi\n" } }] }] });
  await world.repo();
  const run = await world.run({ noPlan: true, model: "opus" });
  withStore(storeFileOf(world), (sqlite) => sqlite.exec(ON_OTHER_RUNTIMES));
  const coder = world.agents({ job: "build" })[0].brief.agentId;

  for (const name of ["light", "phone"]) {
    const overview = await open(world, pagePath(), screens[name]);
    await see(panel(overview, "Report")).toContainText(/Costat least \$0\.\d\d.*highest [\d.]+k tokens/s);
    expect(await faultsOf(overview, `runtimes-report-${name}`)).toEqual([]);

    const page = await open(world, `${pagePath(run)}?agent=${coder}&show=brief`, screens[name]);
    await see(page.locator(".key-facts")).toContainText(
      /at least \$.*Built byopencode \(.*\) and codex \(gpt-5\)Reviewed byclaude \(opus\)/,
    );
    await see(panel(page, "Coder")).toContainText(/cost unknown.*Runtimecodex \(gpt-5\)Moved fromopencode/s);
    expect(await faultsOf(page, `runtimes-run-${name}`)).toEqual([]);
  }
});
