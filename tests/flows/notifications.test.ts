import { once } from "node:events";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { json } from "node:stream/consumers";
import { writeFiles } from "@candyland/replay";
import { expect, onTestFinished, test } from "vitest";
import { createWorld } from "../support/in-process-world.ts";
import { until } from "../support/until.ts";
import { buildsItsFile } from "./runs/scenario.ts";

test("an ending, and what needs a person, is noticed once, and not at all once it is dealt with", async () => {
  const world = await createWorld({ scenario: [buildsItsFile] });
  await world.repo();
  const take = async () => (await world.sidecar.post("/api/notices/take")).items.map(({ id, status }) => [id, status]);
  const done = await world.run({ role: "researcher" });
  const waiting = await world.run({ noPlan: true, autonomyLevel: "L2" });
  const rejected = await world.run({ noPlan: true, autonomyLevel: "L2" });
  await world.sidecar.control(rejected.id, "reject");

  await world.sidecar.restart();
  expect(await take()).toEqual([
    [done.id, "done"],
    [waiting.id, "needs-approval"],
  ]);
  expect(await take()).toEqual([]);
});

test("an ending reaches the desktop and, after a failure, the webhook, with no markup, mention or secret", async () => {
  const posts = [];
  const hook = createServer(async (request, response) =>
    response.writeHead(posts.push(await json(request)) === 1 ? 503 : 200).end(),
  );
  await once(hook.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void hook.close());
  const world = await createWorld({
    env: { CANDYLAND_NOTIFY_WEBHOOK: `http://127.0.0.1:${hook.address().port}/hook`, MY_TOKEN: "very-secret-value" },
  });
  const [bin, shown] = [join(world.folder, "desktop"), join(world.folder, "shown")];
  writeFiles(bin, {
    "notify-send": `#!/bin/sh\nprintf '%s\\n' "$@" > ${shown}.new; mv ${shown}.new ${shown}; exit 1\n`,
  });
  chmodSync(join(bin, "notify-send"), 0o755);
  world.env.PATH = bin + delimiter + world.env.PATH;
  await world.repo();

  const { id, status } = await world.run({ role: "researcher", prompt: "<!channel> @here & very-secret-value" });

  await until("both notifications", () => posts.length === 2 && existsSync(shown));
  expect(status).toBe("done");
  expect(posts[1]).toMatchObject({
    mrkdwn: false,
    text: expect.stringContaining(`${id}: done\n&lt;!channel&gt; @\u200bhere &amp; [redacted]\n`),
  });
  expect(readFileSync(shown, "utf8")).toContain(`--\nDetritus run ${id}: done\n&lt;!channel&gt;`);
  await until("the desktop's failure to be logged", () => world.sidecar.log.includes("notify-send exited with 1"));
});
