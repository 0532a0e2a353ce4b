import { expect, test } from "vitest";
import { createWorld } from "./world.ts";

test.concurrent.for(["github", "bare"])("a repo pulls from its %s remote", async (remote, context) => {
  const world = await createWorld({ github: true }, context);
  const repo = await world.repo({ remote, branch: "develop" });
  const commit = await repo.remote.commit({ "news.txt": "news\n" });
  await repo.git("pull", "--ff-only");

  expect(await repo.git("rev-parse", "HEAD")).toBe(commit);
});
