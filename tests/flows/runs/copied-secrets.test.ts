import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { greets, settings } from "../trial/scenario.ts";

const TOKEN = "q7Zk2LmP9xT4vB8nR3wY6cHd";

async function expectNotStored(world) {
  expect(await world.run({ noPlan: true })).toMatchObject({ status: "done" });
  expect((await world.exec("grep", ["-rl", TOKEN, join(world.env.CANDYLAND_HOME, "db")])).stdout).toBe("");
}

test.each([
  [".env", `API_TOKEN=${TOKEN}\n`],
  ["packages/one/.npmrc", `//registry.example/:_authToken=${TOKEN}\n`],
])("a secret in %s of a dependency beside the checkout is not stored", async (file, text) => {
  const world = await createWorld({ scenario: [greets] });
  writeFiles(world.folder, { "repos/shared/go.mod": "module shared\n", [`repos/shared/${file}`]: text });
  const config = settings({ setup: "true", verify: `cat ../shared/${file}` });
  await world.repo({ files: { "go.mod": "module app\nreplace shared => ../shared\n", ...config } });

  await expectNotStored(world);
});

test.each([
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

  await expectNotStored(world);
});

test("a secret behind a link in a dependency beside the checkout is not stored", async () => {
  const world = await createWorld({ scenario: [greets] });
  writeFiles(world.folder, { "repos/shared/go.mod": "module shared\n", "repos/shared/dev": `API_TOKEN=${TOKEN}\n` });
  symlinkSync("dev", join(world.folder, "repos/shared/.env"));
  symlinkSync("missing", join(world.folder, "repos/shared/.env.local"));
  const config = settings({ setup: "true", verify: "cat ../shared/.env" });
  await world.repo({ files: { "go.mod": "module app\nreplace shared => ../shared\n", ...config } });

  await expectNotStored(world);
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

  await expectNotStored(world);
});

test("what a post-checkout hook builds from the repo's own source is no secret", async () => {
  const source = `exports.apiKey = "${TOKEN}";\n`;
  const world = await createWorld({ scenario: [{ job: "build", steps: [{ write: { "notes.txt": source } }] }] });
  const repo = await world.repo({ files: { ".gitignore": "dist\n", "a.js": source } });
  await repo.write({ "dist/a.js": source, ".git/hooks/post-checkout": "#!/bin/sh\nmkdir -p dist; cp a.js dist/\n" });

  expect(await world.run({ noPlan: true })).toMatchObject({ status: "done" });
});
