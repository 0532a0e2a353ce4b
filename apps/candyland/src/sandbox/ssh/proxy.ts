import { randomBytes } from "node:crypto";
import type { Readable } from "node:stream";
import { type Env, start } from "@candyland/process";
import { z } from "zod";
import { Refusal } from "../../errors.ts";
import { shellQuoted } from "../../text/strings.ts";
import { PROXY_PATH, PROXY_VARIABLE } from "./protocol.ts";

/** How git runs ssh in the user's checkout. */
export interface UsersSsh {
  cwd: string;
  env: Env;
  /** A command line, to which git appends its arguments. */
  command: string;
}

const Invocation = z.object({
  args: z.array(z.string()),
  protocol: z.literal("version=2").optional().catch(undefined),
});

const HOST = /^\w[\w.@:-]*$/;
const REPOSITORY = /[\w~/.][\w~/.@+ -]*/.source;
const FETCH = new RegExp(
  `^(git-upload-pack '${REPOSITORY}'|git-lfs-(authenticate|transfer) (${REPOSITORY.replace(" ", "")}|'${REPOSITORY}') download)$`,
);

const ONLY_FETCHES = "In the sandbox, ssh only lets git fetch. Candyland itself pushes the work.";

/** The arguments to pass on, if they ask for a fetch. Of the options only the port is kept, since others run commands. */
export function fetchArguments(args: string[]): string[] | undefined {
  const [host = "", command = ""] = args.slice(-2);
  const port = args.includes("-p") ? args[args.indexOf("-p") + 1] : undefined;
  if (!HOST.test(host) || !FETCH.test(command) || !/^\d*$/.test(port ?? "")) return undefined;
  return [...(port ? ["-p", port] : []), host, command];
}

/**
 * A sandbox hides the user's ssh keys and agent. So that submodules, Git LFS and private dependencies still arrive, git
 * in a sandbox has the sidecar run ssh for it, which does so only for a fetch.
 */
export class SshProxy {
  readonly #grants = new Map<string, UsersSsh>();

  constructor(
    private readonly sidecarUrl: string,
    /** The path of the program that git runs in place of ssh. */
    readonly client: string,
  ) {}

  /** The variables that let one sandbox use the proxy, until `revoke` is called. */
  grant(ssh: UsersSsh): { env: Env; revoke(): void } {
    const token = randomBytes(32).toString("base64url");
    this.#grants.set(token, ssh);
    return {
      env: {
        GIT_SSH_COMMAND: `NODE_OPTIONS= ${shellQuoted(process.execPath)} ${shellQuoted(this.client)}`,
        GIT_SSH_VARIANT: "ssh",
        [PROXY_VARIABLE]: `${this.sidecarUrl}${PROXY_PATH}#${token}`,
      },
      revoke: () => void this.#grants.delete(token),
    };
  }

  connect(token: string | undefined, request: unknown, input: Readable, signal: AbortSignal) {
    const ssh = this.#grants.get(token ?? "");
    if (!ssh) throw new Refusal("unauthorized", "This is not the token of a running sandbox.");
    const invocation = Invocation.safeParse(request).data;
    const args = invocation && fetchArguments(invocation.args);
    if (!args) throw new Refusal("bad-input", ONLY_FETCHES);

    const { command } = ssh;
    // As with git, a program of another name may not know OpenSSH's options.
    const protocol = /^'?(\S*\/)?ssh'?(\s|$)/.test(command) ? invocation.protocol : undefined;
    const options = protocol ? ["-o", "SendEnv=GIT_PROTOCOL"] : [];
    const env = { ...ssh.env, ...(protocol && { GIT_PROTOCOL: protocol }) };
    const launch = { cwd: ssh.cwd, env, input, signal, timeoutMs: Number.POSITIVE_INFINITY };
    return start("/bin/sh", ["-c", `${command} "$@"`, "ssh", ...options, ...args], launch);
  }
}
