import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorld } from "../../support/world.ts";

const TEST = 'require("assert").equal(require("../lib.js").greet(), "hi");\n';
const builds = {
  job: "build",
  steps: [{ write: { "lib.js": 'exports.greet = () => "hi";\n', "test/greet.js": TEST } }],
  report: {
    summary: "It greets.",
    proofs: [{ commitmentId: "main", command: "node test/greet.js", files: ["test/greet.js"] }],
  },
};

/** Two runs that differ in their repo, their words and their attachments. Returns each job's agents' requests. */
async function requestsOfTwoRuns() {
  const world = await createWorld({ agent: "claude", github: true, scenario: [builds] });
  const files = { "lib.js": 'exports.greet = () => "";\n' };
  const [app, site] = [await world.repo({ files }), await world.repo({ name: "site", files })];
  const notes = join(world.folder, "notes.txt");
  writeFileSync(notes, "Be brief.");
  await world.detritus(["run", "Greet", "--no-plan"], { cwd: app.path });
  await world.detritus(["run", "Say hi to everyone", "--no-plan", "--attach", notes], { cwd: site.path });
  const requestsOf = (job: string) =>
    world.agents({ job }).map(({ sessionId }) => world.model.requests.filter((each) => each.sessionId === sessionId));
  return { world, requestsOf };
}

test("on claude the agents of a job share all that it caches before the brief, and start within 30 KB", async () => {
  const { world, requestsOf } = await requestsOfTwoRuns();

  expect(world.agents({ job: "review" })[0].brief).toMatchObject({
    proofs: [{ strength: "proved" }],
    doctrine: expect.arrayContaining(["core/pull-request"]),
  });
  for (const job of ["build", "review"]) {
    const [[one, withDoctrine], [other]] = requestsOf(job);
    // The cache holds the tools and then the system prompt, up to each block that has `cache_control`.
    expect(one.body.system.at(-1)).toMatchObject({ cache_control: {}, text: expect.stringContaining("Candyland") });
    expect(JSON.stringify([one.body.tools, one.body.system])).toBe(
      JSON.stringify([other.body.tools, other.body.system]),
    );
    expect(JSON.stringify([one.body.tools, one.body.system])).not.toMatch(/\d{4}-\d\d-\d\d|127\.0\.0\.1/);
    expect(Buffer.byteLength(JSON.stringify(withDoctrine.body))).toBeLessThanOrEqual(30_000);
  }
  const toolsOf = (job: string) => requestsOf(job)[0][0].body.tools.map(({ name }) => name.replace(/^mcp__.+__/, ""));
  expect(toolsOf("review").sort()).toEqual(["Bash", "Read", "brief_get", "check", "escalate", "kb_get", "report"]);
});
