import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorld } from "../../support/world.ts";

test("doctor needs no sidecar, and fails with a remedy when claude is missing", async () => {
  const world = await createWorld({ github: true });
  expect(await world.detritus(["doctor"])).toMatchObject({ code: 0, stdout: expect.stringContaining("[✓] git") });

  const broken = { env: { CANDYLAND_CLAUDE: join(world.folder, "no-claude") } };
  const { code, stdout } = await world.detritus(["doctor"], broken);
  const { diagnoses } = (await world.detritus(["doctor", "--json"], broken)).json;
  expect(code).toBe(1);
  expect(stdout).toContain(diagnoses.find(({ state }) => state === "error").remedy);
  expect(world.sidecar.endpoint).toBeUndefined();
});

test("doctor warns when git has no identity, which a launch would refuse", async () => {
  const world = await createWorld();
  const identityWith = async (env) =>
    (await world.detritus(["doctor", "--json"], { env })).json.diagnoses.find(({ name }) => name === "git identity");

  expect(await identityWith({})).toBeUndefined();
  expect(await identityWith({ GIT_CONFIG_GLOBAL: "/dev/null", HOME: world.folder })).toMatchObject({
    state: "warning",
    remedy: expect.stringContaining("git config --global user.name"),
  });
});

test("doctor asks a worker for a Temporal server, and for no login to a forge", async () => {
  const world = await createWorld();
  const namesIn = async (...flags) =>
    (await world.detritus(["doctor", "--json", ...flags])).json.diagnoses.map(({ name }) => name);

  const all = await namesIn();

  expect(all).toContain("gh");
  expect(await namesIn("--worker")).toEqual([...all.filter((name) => !/^(gh|glab|port)\b/.test(name)), "temporal"]);
  expect(await world.detritus(["doctor", "--worker"])).toMatchObject({ code: 1 });
});
