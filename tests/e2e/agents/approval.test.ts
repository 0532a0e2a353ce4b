import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { buildsItsFile } from "../../flows/runs/scenario.ts";
import { programs } from "../../support/programs.ts";
import { createWorld } from "../../support/world.ts";

/** Prints the status of a POST that bears the token of endpoint.json. */
const POST_WITH_TOKEN = `
  const [file, path] = process.argv.slice(2);
  const { url, token } = JSON.parse(require("node:fs").readFileSync(file, "utf8"));
  fetch(url + path, { method: "POST", headers: { authorization: "Bearer " + token } }).then(({ status }) => console.log(status));`;

test("without the sandbox too, no agent, check or set-up can approve, sign in or launch, and a person's conversation can", async () => {
  const world = await createWorld({ scenario: [buildsItsFile], env: { CANDYLAND_SANDBOX: "off" } });
  const repo = await world.repo();
  const { folder, sidecar } = world;
  const input = { noPlan: true, autonomyLevel: "L2" };
  const [waiting, rejected] = [await world.run(input), await world.run(input)];
  await sidecar.control(rejected.id, "reject");

  const home = world.env.CANDYLAND_HOME;
  const cli = `CANDYLAND_HOME=${home} ${process.execPath} ${programs.detritus}`;
  const post = `env -i ${process.execPath} ${folder}/post.cjs ${home}/endpoint.json`;
  writeFileSync(join(folder, "post.cjs"), POST_WITH_TOKEN);
  const tries = [
    `${cli} approve ${waiting.id}`,
    `${cli} open --print`,
    `${cli} run Ship --from ${rejected.id} --level L3 --repo ${repo.path} --detach`,
    `${post} /api/work/${waiting.id}/approve`,
    `setsid --wait ${post} /api/sign-in-link`,
  ];
  writeFileSync(join(folder, "try.sh"), `[ -e ${folder}/$1 ] || { ${tries.join("; ")}; } > ${folder}/$1 2>&1; true`);
  const tryAs = (who) => `sh ${folder}/try.sh ${who}`;
  await repo.commit({ ".candyland.json": JSON.stringify({ setup: [tryAs("setup")], verify: [tryAs("check")] }) });
  world.setScenario([{ job: "build", steps: [{ bash: tryAs("coder") }, ...buildsItsFile.steps] }]);
  await world.run(input);

  const refusal = expect.stringContaining("Only a person may approve");
  for (const who of ["setup", "coder", "check"]) {
    const answers = readFileSync(join(folder, who), "utf8").trim().split("\n");
    expect(answers, who).toEqual([refusal, refusal, refusal, "403", "403"]);
  }
  expect((await sidecar.get("/api/runs")).items).toHaveLength(3);
  expect(await sidecar.record(waiting.id)).toMatchObject({ status: "needs-approval" });

  const conversation = { CLAUDECODE: "1", CLAUDE_CODE_ENTRYPOINT: "cli" };
  expect((await world.detritus(["approve", waiting.id], { env: conversation })).code).toBe(0);
  await sidecar.waitForStatus(waiting.id, "done");
  expect((await world.detritus(["logs", waiting.id])).stdout).toMatch(/Approved by .+, with the token/);
});
