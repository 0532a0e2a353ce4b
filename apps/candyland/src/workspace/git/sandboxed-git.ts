import { run } from "@candyland/process";
import { Blocked } from "../../errors.ts";
import type { InSandbox } from "../../sandbox/worktree-sandbox.ts";
import type { GitLaunch } from "./git.ts";

/** Runs git in a worktree's sandbox. What that denied is added to git's errors. */
export function runGitInSandbox(inSandbox: InSandbox, args: string[], launch: GitLaunch, runsHooks: boolean) {
  return inSandbox({ runsTools: runsHooks, isOwnGit: true }, async (sandbox) => {
    // The next process may use the caches only once this one's sandbox is gone.
    const leftovers = runsHooks && sandbox.isOn ? "end" : "keep";
    const result = await run("git", args, sandbox.wrap({ ...launch, leftovers }));
    sandbox.requireStarted(result, result.stderr);
    if (result.code === 0) return result;

    const denials = sandbox.reportDenials(`${result.stdout}\n${result.stderr}`, runsHooks ? "a git hook" : "git");
    // No debugger can open a path. The work blocks only the first time, in case the hook fails for another cause.
    const forUser = denials.filter(({ canBeAllowed, isNew }) => runsHooks && canBeAllowed && isNew);
    if (forUser.length > 0) {
      const remedy = "Then resume. If the hook fails for another cause, resume with no change.";
      throw new Blocked("sandbox-denied", [...forUser.map(({ message }) => message), remedy].join("\n"));
    }
    return { ...result, stderr: [result.stderr, ...denials.map(({ message }) => `[${message}]`)].join("\n") };
  });
}
