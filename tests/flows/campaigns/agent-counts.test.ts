import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import {
  commits,
  givesUp,
  PROMPT,
  project,
  proof,
  satisfied as proved,
  strengthsOf,
  withDouble,
  writes,
} from "../proofs/scenario.ts";
import { jobsOf } from "../runs/scenario.ts";
import { briefs, builds, campaign, child, commitment, decomposes, judges, refusalsIn, satisfied } from "./scenario.ts";

const maps = (repo, domains) => ({ job: "research", when: { repo }, report: { summary: "Read.", domains } });
const area = { area: "API", reason: "It is public.", files: ["a.txt"], repo: "api" };

test("a small campaign on two repos takes eleven agents, and keeps its map, gates and routing", async () => {
  const verdicts = [satisfied("a"), satisfied("w")];
  const world = await createWorld({
    github: true,
    scenario: [
      maps("api", [
        { name: "UI", needed: false, reason: "It has none." },
        { name: "backend", needed: true, reason: "A route." },
      ]),
      maps("web", [{ name: "ui", needed: true, reason: "A form." }]),
      briefs([commitment("a", "api"), commitment("w", "web")]),
      decomposes([child("a", { repo: "api", small: true }), child("w", { repo: "web", small: true, deps: ["a"] })]),
      builds("a"),
      builds("w"),
      {
        job: "intent-review",
        steps: [{ ...area, repo: "app" }, area].map((one) => ({ report: { verdicts, areas: [one] } })),
      },
    ],
  });
  const [api, web] = [await world.repo({ name: "api" }), await world.repo({ name: "web" })];

  const ended = await campaign(world);

  const run = ["build", "review"];
  expect(jobsOf(world)).toEqual([
    "research",
    "research",
    "brief",
    "gate",
    "decompose",
    "gate",
    ...run,
    ...run,
    "intent-review",
  ]);
  expect(ended).toMatchObject({ status: "done", gates: [{ passed: true }, { passed: true }], routing: [area] });
  expect(ended.domains).toEqual([
    { name: "UI", needed: true, reason: "api: It has none. web: A form." },
    { name: "backend", needed: true, reason: "api: A route." },
  ]);
  expect(world.agents({ job: "intent-review" })[0].brief.routing.domains).toEqual(ended.domains);
  expect(await refusalsIn(world, ended)).toEqual([expect.stringContaining("app is not in your brief")]);
  expect(api.remote.pulls[0].body).toContain("**API**: It is public.");
  expect(web.remote.pulls[0].body).not.toContain("It is public.");
});

test("a missing map is noted, and a missing routing is taken from the brief", async () => {
  const world = await createWorld({
    scenario: [
      maps("app"),
      briefs([commitment("a")]),
      decomposes([child("a", { small: true })]),
      builds("a"),
      judges([satisfied("a")]),
    ],
  });
  await world.repo({ name: "app" });

  const ended = await campaign(world);

  expect(ended).toMatchObject({ status: "done", routing: [{ area: "Files", reason: "Named in the brief." }] });
  expect(ended.notices).toContain("The surfaces of app were not mapped.");
});

async function smallCampaign(commitments, children, ...rules) {
  const world = await createWorld({ scenario: [briefs(commitments), decomposes(children), ...rules, givesUp] });
  await world.repo({ files: project });
  const ended = await campaign(world, { input: PROMPT });
  const runs = await Promise.all(ended.children.map(({ work }) => world.sidecar.record(work.id)));
  return { ended, runs };
}

test("a small child must prove each commitment that it serves", async () => {
  const cites = { kind: "diff", file: "src/lib.js", quote: "return n * 2;" };
  const { ended, runs } = await smallCampaign(
    [commits("double"), commits("half")],
    [child("both", { commitments: ["double", "half"], small: true })],
    writes(withDouble, [proof("double")]),
    judges([proved("double"), proved("half", cites)]),
  );

  for (const work of [runs[0], ended]) {
    expect(work.status).toBe("partial");
    expect(strengthsOf(work)).toEqual({ double: "satisfied proved", half: "unverified none" });
  }
});

test("a small child owes only its part of a commitment that it shares", async () => {
  const sharing = { commitments: ["double"], small: true };
  const { ended, runs } = await smallCampaign(
    [commits("double")],
    [child("code", sharing), child("docs", { ...sharing, deps: ["code"], textOnly: true })],
    builds("docs"),
    writes(withDouble, [proof("double")]),
    judges([proved("double")]),
  );

  expect([...runs, ended].map(strengthsOf)).toEqual([
    { double: "satisfied proved" },
    { double: "satisfied cited" },
    { double: "satisfied proved" },
  ]);
  expect(runs[1].commitments[0].statement).toBe('The part of this that "Part docs" is to deliver: double works');
});
