import { expect, test } from "vitest";
import {
  briefs,
  builds,
  campaign,
  child,
  commitment,
  decomposes,
  judges,
  satisfied,
} from "../../flows/campaigns/scenario.ts";
import { createWorld } from "../../support/world.ts";

const gateFails = (gate, more = { times: 1 }) => ({
  job: "gate",
  when: { gate },
  report: { passed: false, reasons: [`The ${gate} is thin.`] },
  ...more,
});

test("through the real clients, both gates fail and then pass, and each repo gets one linked, evidenced PR", async () => {
  const world = await createWorld({
    agent: "claude",
    github: true,
    scenario: [
      gateFails("brief"),
      gateFails("plan"),
      briefs([commitment("a", "api"), commitment("w", "web")]),
      decomposes([child("w", { repo: "web", deps: ["a"] }), child("a", { repo: "api" })]),
      builds("a"),
      builds("w", { bash: "cp {{repos.1.path}}/a.txt seen.txt" }),
      judges(
        [satisfied("a"), satisfied("w")],
        {},
        { areas: [{ area: "API", reason: "It is public.", files: ["a.txt"] }] },
      ),
    ],
  });
  const [web, api] = [await world.repo({ name: "web" }), await world.repo({ name: "api" })];

  const ended = await campaign(world);

  expect(ended).toMatchObject({ status: "done", input: "I want some files", brief: { version: 2 } });
  expect(ended.gates.map(({ gate, passed }) => `${gate} ${passed}`)).toEqual([
    "brief false",
    "brief true",
    "plan false",
    "plan true",
  ]);
  expect(world.agents({ job: "brief" })[1].brief.feedback.join()).toContain("The brief is thin.");
  expect(ended.children.map(({ work }) => work.prs)).toEqual([[], []]);
  expect(Object.keys(await api.remote.branches()).sort()).toEqual([`campaign/${ended.id}`, "main"]);
  expect(await web.remote.files(`campaign/${ended.id}`)).toMatchObject({ "w.txt": "w\n", "seen.txt": "a\n" });
  const [{ body }] = web.remote.pulls;
  const { commit } = ended.branches.find(({ repo }) => repo === "web");
  expect(body).toContain(
    `### \`w\` w.txt says w: **satisfied, cited**\n\nIn web.\n\nThe reviewer cites [\`web/w.txt:1\`](${web.remote.webUrl}/blob/${commit}/w.txt#L1)`,
  );
  expect(body).toContain(`1. api: ${api.remote.pulls[0].url}\n2. web: this pull request`);
  expect(body).toMatch(/\*\*API\*\*: It is public[\s\S]*Plain text will do/);
  const [{ brief }] = world.agents({ job: "intent-review" });
  expect(JSON.stringify(brief.claims)).toContain("Made the change.");
  expect(JSON.stringify({ ...brief, claims: [] })).not.toContain("Made the change.");
});
