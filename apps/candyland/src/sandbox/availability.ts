import type { Diagnosis } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import type { Settings } from "../config/settings/settings.ts";
import { Blocked } from "../errors.ts";
import type { Sandbox, Unavailable } from "./sandbox.ts";
import { bubblewrap } from "./systems/bubblewrap.ts";
import { seatbelt } from "./systems/seatbelt.ts";

const sandboxes: Partial<Record<NodeJS.Platform, Sandbox>> = { linux: bubblewrap, darwin: seatbelt };

const NONE_ON_WINDOWS = "Windows has no sandbox, so agents and checks can read and change whatever you can.";
const OR_TURN_OFF = "Or set CANDYLAND_SANDBOX=off, and agents and checks can then read and change whatever you can.";

export const isSandboxed = ({ sandbox }: Pick<Settings, "sandbox">, platform = process.platform): boolean =>
  sandbox === "on" && platform !== "win32";

/** What each launch says on a system that has no sandbox. */
export const sandboxNotice = (platform = process.platform): string | undefined =>
  platform === "win32" ? NONE_ON_WINDOWS : undefined;

export interface WorkingSandbox {
  sandbox: Sandbox;
  program: string;
}

async function probe(env: Env): Promise<WorkingSandbox | Unavailable> {
  const sandbox = sandboxes[process.platform];
  if (!sandbox) return { detail: `there is none for ${process.platform}`, remedy: "Use Linux or macOS." };
  const found = await sandbox.probe(env);
  return "program" in found ? { sandbox, ...found } : found;
}

/** This system's sandbox. Throws unless it starts. */
export async function requireSandbox(env: Env): Promise<WorkingSandbox> {
  const found = await probe(env);
  if ("program" in found) return found;
  throw new Blocked("no-sandbox", `The sandbox cannot start: ${found.detail}. ${found.remedy} ${OR_TURN_OFF}`);
}

export async function diagnoseSandbox(settings: Settings, env: Env): Promise<Diagnosis> {
  const name = "sandbox";
  if (sandboxNotice()) return { name, state: "warning", detail: "Windows has none", remedy: "Use WSL 2 to have one." };
  if (!isSandboxed(settings)) {
    const detail = "off, so agents and checks can read and change whatever you can";
    return { name, state: "warning", detail, remedy: "Remove CANDYLAND_SANDBOX, or `sandbox` in config.json." };
  }
  const found = await probe(env);
  if ("program" in found) return { name, state: "ok", detail: `${found.sandbox.name} at ${found.program}` };
  return { name, state: "error", detail: found.detail, remedy: `${found.remedy} ${OR_TURN_OFF}` };
}
