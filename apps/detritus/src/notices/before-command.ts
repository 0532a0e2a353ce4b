import { stderr } from "../output.ts";
import { blank } from "../render/layout.ts";
import { noticeLines } from "../render/notices.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { findSidecar } from "../sidecar/find.ts";
import { homeOf } from "../sidecar/home.ts";
import { takeNotices } from "./take.ts";

/** A notice is no reason for one of these to start a sidecar that is down. */
const needNoSidecar = ["down", "doctor", "kb", "code", "skill", "mcp", "setup", "uninstall", "update", "demo"];

/** Prints what waits, ahead of the command `name`. If that cannot be done, the notices keep and the command runs. */
export async function showNoticesBefore(name: string): Promise<void> {
  if (name === "notices") return;
  const notices = await takeNotices(homeOf(), needNoSidecar.includes(name) ? findSidecar : ensureUp).catch(() => []);
  if (notices.length > 0) stderr.print([...noticeLines(notices), blank]);
}
