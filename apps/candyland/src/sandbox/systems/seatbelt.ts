import { tmpdir } from "node:os";
import { run } from "@candyland/process";
import { inOrderOfPrecedence, rulesFor } from "../rules.ts";
import type { PathRule, Sandbox } from "../sandbox.ts";

const PROGRAM = "/usr/bin/sandbox-exec";
const PROBE_TIMEOUT_MS = 30_000;

/** Other processes are out of reach, and so are the services that would start one outside the sandbox. */
const ISOLATION = `(version 1)
(allow default)
(deny file-write*)
(allow file-write* (subpath "/dev"))
(deny signal process-info*)
(allow signal process-info* (target same-sandbox))
(deny appleevent-send lsopen job-creation)`;

/** A hidden path's metadata stays readable, since programs look at every folder above a file that they open. */
function statementsOf({ access }: PathRule, parameter: string): string {
  const path = `(subpath (param "${parameter}"))`;
  const reading = access === "hidden" ? "deny" : "allow";
  return [
    `(${reading} file-read-data ${path})`,
    `(${reading} network-outbound (remote unix-socket ${path}))`,
    `(${access === "write" ? "allow" : "deny"} file-write* ${path})`,
  ].join("\n");
}

/** macOS's sandbox. It has no mounts, so the system's temp folders are shared, and there are no overlays. */
export const seatbelt: Sandbox = {
  name: "sandbox-exec",
  ownError: /^sandbox-exec: /,

  async probe() {
    const launch = { cwd: "/", env: {}, timeoutMs: PROBE_TIMEOUT_MS };
    const { code, stderr } = await run(PROGRAM, ["-p", ISOLATION, "/usr/bin/true"], launch);
    if (code === 0) return { program: PROGRAM };
    return {
      detail: `sandbox-exec cannot start a sandbox (${stderr.trim()})`,
      remedy: "It cannot start inside another sandbox, so run `detritus down && detritus up` in a terminal.",
    };
  },

  canOverlay: async () => false,

  wrap(program, policy, env) {
    const temp = rulesFor("write", ["/tmp", "/var/tmp", tmpdir(), policy.tempFolder]);
    // In a profile the last statement that matches applies. Paths are parameters, so that they need no quoting.
    const rules = inOrderOfPrecedence([...temp, ...policy.rules]);
    const profile = [ISOLATION, ...rules.map((rule, n) => statementsOf(rule, `PATH${n}`))].join("\n");
    const parameters = rules.flatMap(({ path }, n) => ["-D", `PATH${n}=${path}`]);
    return { sandbox: { args: [program, ...parameters, "-p", profile], staysAsParent: false }, env, rules };
  },
};
