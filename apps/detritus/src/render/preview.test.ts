import { expect, test } from "vitest";
import { preview, verificationPreview } from "./preview.ts";

const repo = { name: "app", path: "/app", base: "main", baseCommit: "0123456789", destination: "a branch" };
const plan = {
  repos: [{ ...repo, setup: [], checks: [], proposed: [] }],
  autonomyLevel: "L3",
  tokenCap: 1000,
  costCap: null,
  attachments: [],
  mcpServers: [],
  skills: [],
  notices: [],
};

test("where no check is found, a launch advises `detritus init`, and init itself does not", () => {
  expect(JSON.stringify(preview(plan))).toContain("detritus init");
  expect(JSON.stringify(verificationPreview(plan, { commands: true }))).not.toContain("detritus init");
});
