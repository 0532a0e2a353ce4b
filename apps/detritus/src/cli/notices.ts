import { existsSync } from "node:fs";
import { type Endpoint, isActive, isEnded, type Notice, routes } from "@candyland/contracts";
import { checkboxLine, indent, statusCheckboxes } from "../render/checklist/items.ts";
import { blank, type Line } from "../render/terminal/layout.ts";
import { shortLine } from "../render/terminal/text.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { findSidecar } from "../sidecar/find.ts";
import { fileIn, type Home, homeOf } from "../sidecar/home.ts";
import { stderr } from "./output.ts";

type Connect = (home: Home) => Promise<Endpoint | undefined>;

/** Returns the pending notices and clears them. It makes no request when there are none. */
export async function takeNotices(home: Home, connect: Connect = ensureUp): Promise<Notice[]> {
  const sidecar = existsSync(fileIn(home, "notices")) && (await connect(home));
  return sidecar ? (await call(sidecar, routes.takeNotices)).items : [];
}

/** Drops the notices of work that the user has just been shown. */
export async function dismissNotices(sidecar: Endpoint, id: string): Promise<void> {
  // The command has done its work, so it does not fail when a notice cannot be cleared.
  await call(sidecar, routes.takeNotices, { input: { id } }).catch(() => {});
}

/** These commands do not start a sidecar only to show its notices. */
const needNoSidecar = [
  "down",
  "worker",
  "doctor",
  "kb",
  "code",
  "skill",
  "mcp",
  "setup",
  "uninstall",
  "update",
  "demo",
];

/** Prints the pending notices before the command `name`. If that fails, they stay pending and the command runs. */
export async function showNoticesBefore(name: string): Promise<void> {
  if (name === "notices") return;
  const notices = await takeNotices(homeOf(), needNoSidecar.includes(name) ? findSidecar : ensureUp).catch(() => []);
  if (notices.length > 0) stderr.print([...noticeLines(notices), blank]);
}

/** Each says what happened, and what to type for more. */
export const noticeLines = (notices: Notice[]): Line[] => notices.flatMap(linesOf);

function linesOf({ id, title, status, reason, prs, warnings }: Notice): Line[] {
  const state = isActive(status) ? "goes on" : "waits for you";
  const headline = `${id} ${isEnded(status) ? "ended" : state} (${status}): ${shortLine(title)}`;
  const command = `detritus ${status === "needs-decision" ? "watch" : "status"} ${id}`;
  const prefix = indent(1);
  return [
    checkboxLine(statusCheckboxes[status], headline),
    ...(reason ? [{ prefix, text: shortLine(reason.message) }] : []),
    ...warnings.map((text) => ({ prefix, text, tone: "warning" as const })),
    ...prs.map(({ url }) => ({ prefix, text: url, noWrap: true })),
    { prefix, text: command, noWrap: true },
  ];
}
