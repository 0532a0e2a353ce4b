import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { until } from "../../support/until.ts";
import {
  briefs,
  builds,
  campaign,
  child,
  commitment,
  decomposes,
  judges,
  launchCampaign,
  missed,
  satisfied,
} from "./scenario.ts";

const plans = (deps = []) => [
  briefs([commitment("a", "api"), commitment("w", "web")]),
  decomposes([child("a", { repo: "api", deps }), child("w", { repo: "web" })], { round: 1 }),
];
const judgesBoth = judges([satisfied("a"), satisfied("w")]);
const judgesApiFirst = [judges([satisfied("a"), missed("w")], { round: 1 }), judgesBoth];

async function twoRepos(scenario) {
  const world = await createWorld({ github: true, scenario });
  const web = await world.repo({ name: "web" });
  return { world, web, api: await world.repo({ name: "api" }) };
}

/** Launches the campaign, and returns once the part in `web` has landed while the one in `api` waits for "go". */
async function withWebLanded(judgments) {
  const repos = await twoRepos([...plans(), builds("a", { waitFor: "go" }), builds("w"), ...judgments]);
  const { id } = await launchCampaign(repos.world);
  await until("web's part to land", async () => (await repos.world.sidecar.record(id)).branches.length > 0);
  return { ...repos, id };
}

async function resumeUntilDone(world, id) {
  await world.sidecar.control(id, "resume");
  return world.sidecar.waitForStatus(id, "done");
}

test("a refused push holds back no other repo, and one that depends on it is a draft until it is pushed", async () => {
  const { world, api, web } = await twoRepos([...plans(["w"]), builds("a"), builds("w"), judgesBoth]);
  const hook = join(web.path, ".git/hooks/pre-push");
  writeFileSync(hook, "#!/bin/sh\necho Not today; exit 1\n");
  chmodSync(hook, 0o755);

  const blocked = await campaign(world);

  expect(blocked).toMatchObject({ status: "blocked", prs: [{ repo: "api", draft: true }] });
  expect(blocked.reason.message).toMatch(/Nothing is delivered for web.*In web: .*Not today/s);
  expect(api.remote.pulls[0].body).toContain("Nothing was published for web");

  rmSync(hook);
  await resumeUntilDone(world, blocked.id);
  expect([...api.remote.pulls, ...web.remote.pulls]).toMatchObject([{ draft: false }, { draft: false }]);
  expect(api.remote.pulls[0].body).toContain(web.remote.pulls[0].url);
  expect(world.agents({ job: "intent-review" })).toHaveLength(1);
});

test("while a push is refused, no delivery changes the draft state of another pull request", async () => {
  const { world, api, web } = await twoRepos([...plans(["w"]), builds("a"), builds("w"), judgesBoth]);
  await web.write({ ".git/hooks/pre-push": "#!/bin/sh\nexit 1\n" });
  const { id } = await campaign(world);
  expect(api.remote.pulls).toMatchObject([{ draft: true }]);

  api.remote.pulls[0].draft = false;
  await world.sidecar.control(id, "resume");
  await world.sidecar.waitUntilEndedOrHeld(id);

  expect(api.remote.pulls).toMatchObject([{ draft: false }]);
  expect(world.github.requests.map(({ line }) => line)).not.toContain("POST /graphql");
});

test("the campaign's branch, checked out where it must move, holds back no other repo", async () => {
  const { world, web, id } = await withWebLanded(judgesApiFirst);
  await web.git("checkout", "--quiet", `campaign/${id}`);
  await web.remote.commit({ "theirs.txt": "" });
  world.release("go");

  const blocked = await world.sidecar.waitUntilEndedOrHeld(id);
  expect(blocked).toMatchObject({ status: "blocked", prs: [{ repo: "api", draft: false }] });

  await web.git("checkout", "--quiet", "main");
  await resumeUntilDone(world, id);
  expect(await web.remote.files(web.remote.pulls[0].head)).toMatchObject({ "theirs.txt": "", "w.txt": "w\n" });
});

test("a base that is deleted after the review holds back no other repo", async () => {
  const { world, web, id } = await withWebLanded([{ ...judgesBoth, steps: [{ waitFor: "judge" }] }]);
  world.release("go");
  await world.waitForAgent({ waitingFor: "judge" });
  const { main } = await web.remote.branches();
  await web.remote.git("update-ref", "-d", "refs/heads/main");
  world.release("judge");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "blocked", prs: [{ repo: "api" }] });

  await web.remote.git("update-ref", "refs/heads/main", main);
  await resumeUntilDone(world, id);
  expect(web.remote.pulls).toHaveLength(1);
});
