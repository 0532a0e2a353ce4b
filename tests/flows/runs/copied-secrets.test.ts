import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { greets, settings } from "../trial/scenario.ts";
import { delivered } from "./scenario.ts";

const TOKEN = "q7Zk2LmP9xT4vB8nR3wY6cHd";

/** The code is 1 only if grep could read the store and found nothing. */
async function expectNotInStore(world) {
  const search = await world.exec("grep", ["-rl", TOKEN, join(world.env.CANDYLAND_HOME, "db")]);
  expect(search).toMatchObject({ code: 1, stdout: "" });
}

async function expectDoneAndNotStored(world) {
  expect(await world.run({ noPlan: true })).toMatchObject({ status: "done" });
  await expectNotInStore(world);
}

test.each([
  [".env", `API_TOKEN=${TOKEN}\n`],
  ["packages/one/.npmrc", `//registry.example/:_authToken=${TOKEN}\n`],
])("a secret in %s of a dependency beside the checkout is not stored", async (file, text) => {
  const world = await createWorld({ scenario: [greets] });
  writeFiles(world.folder, { "repos/shared/go.mod": "module shared\n", [`repos/shared/${file}`]: text });
  const config = settings({ setup: "true", verify: `cat ../shared/${file}` });
  await world.repo({ files: { "go.mod": "module app\nreplace shared => ../shared\n", ...config } });

  await expectDoneAndNotStored(world);
});

test.each([
  ["a dotenv file", ".env", `API_TOKEN=${TOKEN}\n`, ""],
  ["a key file", "master.key", `${TOKEN}\n`, ""],
  ["a folder", "private/login.json", `{ "password": "${TOKEN}" }\n`, ""],
  ["a dotenv file, after set-up", ".env", `API_TOKEN=${TOKEN}\n`, "test -e installed && "],
])("a secret that a post-checkout hook copies in %s is not stored", async (_what, file, text, condition) => {
  const world = await createWorld({ scenario: [greets] });
  const [copied] = file.split("/");
  const config = settings({ setup: "touch installed", verify: `cat ${file}` });
  const repo = await world.repo({ files: { ".gitignore": `${copied}\ninstalled\n`, ...config } });
  await repo.write({
    [file]: text,
    ".git/hooks/post-checkout": `#!/bin/sh\n${condition}cp -R ${repo.path}/${copied} .\n`,
  });

  await expectDoneAndNotStored(world);
});

test("a secret behind a link in a dependency beside the checkout is not stored", async () => {
  const world = await createWorld({ scenario: [greets] });
  writeFiles(world.folder, { "repos/shared/go.mod": "module shared\n", "repos/shared/dev": `API_TOKEN=${TOKEN}\n` });
  symlinkSync("dev", join(world.folder, "repos/shared/.env"));
  symlinkSync("missing", join(world.folder, "repos/shared/.env.local"));
  const config = settings({ setup: "true", verify: "cat ../shared/.env" });
  await world.repo({ files: { "go.mod": "module app\nreplace shared => ../shared\n", ...config } });

  await expectDoneAndNotStored(world);
});

test("a secret in a folder that a post-checkout hook links to is not stored", async () => {
  const world = await createWorld({ scenario: [greets] });
  const repo = await world.repo({
    files: { ".gitignore": "private\n", ...settings({ verify: "cat private/.env" }) },
  });
  await repo.write({
    "private/.env": `API_TOKEN=${TOKEN}\n`,
    ".git/hooks/post-checkout": `#!/bin/sh\nln -sfn ${repo.path}/private private\n`,
  });

  await expectDoneAndNotStored(world);
});

test("what a post-checkout hook builds from the repo's own source is no secret", async () => {
  const source = `exports.apiKey = "${TOKEN}";\n`;
  const world = await createWorld({ scenario: [{ job: "build", steps: [{ write: { "notes.txt": source } }] }] });
  const repo = await world.repo({ files: { ".gitignore": "dist\n", "a.js": source } });
  await repo.write({ "dist/a.js": source, ".git/hooks/post-checkout": "#!/bin/sh\nmkdir -p dist; cp a.js dist/\n" });

  expect(await world.run({ noPlan: true })).toMatchObject({ status: "done" });
});

test("a copied secret reaches no commit and no event, even when an agent prints and commits it", async () => {
  const world = await createWorld({
    scenario: [
      { job: "build", steps: [{ bash: "cat .env; echo '!.*' > .gitignore; git add -A; git commit -qm mine" }] },
    ],
  });
  const repo = await world.repo({ files: { ".gitignore": ".env\n", ".worktreeinclude": ".env\n" } });
  await repo.write({ ".env": "DB_PASS=correct-horse-battery\n" });

  const run = await world.run({ noPlan: true });

  expect((await repo.git("log", "--name-only", "--format=", `main..${run.branches[0].name}`)).trim()).toBe(
    ".gitignore",
  );
  expect(JSON.stringify(await world.sidecar.events(run.id))).not.toContain("correct-horse");
});

test("set-up has the token of an ignored .npmrc, which is neither shown nor delivered", async () => {
  const world = await createWorld({
    scenario: [
      { job: "build", times: 1, steps: [{ bash: "git add --force .npmrc; cp .npmrc npmrc.example" }] },
      { job: "build", steps: [{ write: { "npmrc.example": "//registry.example/:_authToken=\n" } }] },
    ],
  });
  const settings = { setup: "grep -q _authToken .npmrc", verify: "cat .npmrc" };
  const repo = await world.repo({ files: { ".gitignore": ".npmrc\n", ".candyland.json": JSON.stringify(settings) } });
  await repo.write({ ".npmrc": `//registry.example/:_authToken=${TOKEN}\n` });

  const run = await world.run();

  expect(run.status).toBe("done");
  expect(await delivered(repo, run)).toEqual([".gitignore", "npmrc.example"]);
  expect(JSON.stringify(world.agents({ job: "build" })[1].brief)).toContain("holds the secret value of _authToken");
  await expectNotInStore(world);
});
