import { createWorld } from "../../support/in-process-world.ts";
import { campaign } from "../campaigns/scenario.ts";
import { add, double, half, libOf, PROMPT, project, proof, testOf, withDouble, writes } from "./scenario.ts";

export const buildsFor = (key, files, proofs = []) =>
  writes(files, proofs, { when: { instruction: `Write ${key}.txt` } });
export const buildsDouble = buildsFor("double", withDouble, [proof("main", "test/double.js")]);
export const withHalf = {
  "src/lib.js": libOf(add, double, half),
  "test/half.js": testOf("assert.equal(lib.half(4), 2);"),
};
export const citesDouble = { kind: "diff", file: "src/lib.js", quote: "return n * 2;" };

export async function campaignOn(rules, repos = ["app"]) {
  const world = await createWorld({ github: true, scenario: rules });
  const [repo] = await Promise.all(repos.map((name) => world.repo({ name, files: project })));
  return { world, repo, record: await campaign(world, { input: PROMPT }) };
}
