import { PullRequest } from "@candyland/contracts";
import { z } from "zod";
import { Blocked } from "../../faults.ts";
import type { HostedRepo, WorkSpec } from "../../settings/spec.ts";
import { outputOf } from "../../workspace/git.ts";
import type { Repo } from "../../workspace/repo.ts";
import { pushBranch } from "../../workspace/shipping.ts";
import type { Context } from "../context.ts";
import { noteDelivered } from "../delivery.ts";

/** The pull request that a run works on. */
export class PrBranch {
  readonly repo: Repo;
  readonly hosted: HostedRepo;
  readonly pr: NonNullable<WorkSpec["pr"]>;
  readonly #remote: string;

  constructor(private readonly run: Context) {
    const [repo] = run.repos;
    const { pr } = run.spec;
    if (!pr || !repo?.spec.hosted || !repo.spec.remote) throw new Error(`${run.id} has no pull request to work on`);
    this.repo = repo;
    this.hosted = repo.spec.hosted;
    this.pr = pr;
    this.#remote = pr.forkUrl ?? repo.spec.remote;
  }

  /** The branch's newest commit, or null once the pull request is merged or closed. It goes on the run's record. */
  tip(key: string): Promise<string | null> {
    const { id, store } = this.run;
    const read = async () => {
      const pr = await this.#read();
      return { pr, tip: pr.state === "open" ? await this.#fetch() : null };
    };
    const Seen = z.object({ pr: PullRequest, tip: z.string().nullable() });
    return this.run.step(`${key}/tip`, Seen, read, ({ pr }) => store.repos.savePr(id, pr)).then(({ tip }) => tip);
  }

  /** Pushes, never by force. Returns false, having pushed nothing, if the branch has moved or its pull request is over. */
  push(key: string, commit: string): Promise<boolean> {
    const { run, repo, pr } = this;
    const holds = (later: string, earlier: string) =>
      repo.clone.git.holds(["merge-base", "--is-ancestor", earlier, later]);
    const push = async () => {
      if ((await this.#read()).state !== "open") return false;
      const tip = await this.#fetch();
      if (await holds(tip, commit)) return true;
      if (!(await holds(commit, tip))) return false;
      await run.forge.confirmAccount(this.hosted);
      await pushBranch(repo, this.#remote, commit, pr.branch);
      return true;
    };
    return run.step(
      `${key}/push`,
      z.boolean(),
      push,
      (isPushed) => isPushed && noteDelivered(run, { repo: repo.name, name: pr.branch, commit }),
    );
  }

  async #read(): Promise<PullRequest> {
    const { url, number, draft, state } = await this.run.forge.conversations.readPr(this.hosted, this.pr.number);
    return { repo: this.repo.name, url, number, draft, state };
  }

  async #fetch(): Promise<string> {
    const { git, queues } = this.repo.clone;
    const ref = `refs/candyland/${this.run.id}/pull`;
    const fetch = [
      "fetch",
      "--quiet",
      "--no-tags",
      "--no-recurse-submodules",
      "--",
      this.#remote,
      `+refs/heads/${this.pr.branch}:${ref}`,
    ];
    const result = await queues.upkeep.add(() => git.online(fetch));
    if (result.code !== 0)
      throw new Blocked("fetch-failed", `${this.pr.branch} could not be fetched: ${outputOf(result)}`);
    return git.read(["rev-parse", ref]);
  }
}
