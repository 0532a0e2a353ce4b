import { join } from "node:path";
import { storeFingerprints } from "../engine/secret-fingerprints.ts";
import { outermostIdOf } from "../lineage.ts";
import { WorkStore } from "../store/scoped/work-store.ts";
import type { WorkRow } from "../store/tables/work.ts";
import { attachmentsOf } from "../store/views/provided.ts";
import type { Notify } from "../workspace/clone/checkout/checkout-watch.ts";
import { ClonedRepo } from "../workspace/clone/cloned-repo.ts";
import { Git } from "../workspace/git/git.ts";
import { Workspaces } from "../workspace/workspaces.ts";
import type { Needs } from "./dependencies.ts";
import { sandboxOf } from "./work-sandbox.ts";

export type RepoNeeds = Needs<
  "store" | "environments" | "redactor" | "clones" | "forge" | "workFolder" | "knowledge" | "sandboxes"
> & {
  /** Set on a worker, which has the user's sidecar sign the commits of a repo that signs. */
  signerOf?(repo: string): ClonedRepo["context"]["signElsewhere"];
};

/** The repos and the forge of a piece of work, in its own environment. */
export function openRepos(deps: RepoNeeds, work: WorkRow, signal?: AbortSignal) {
  const { store, clones, workFolder } = deps;
  const { intent, spec } = store.work.input(work.id);
  const env = deps.environments.of(work);
  const git = new Git(workFolder, env, spec.settings.gitTimeoutMs, signal);
  const forge = deps.forge(spec.settings, env, signal);
  const folder = join(workFolder, work.id);
  const sandbox = sandboxOf(deps, work, { spec, env, forge });

  const attachments = () => attachmentsOf(spec, store.told.of(work));

  const repos = spec.repos.map(
    (repo) =>
      new ClonedRepo(repo, {
        workId: work.id,
        folder,
        clones,
        git,
        sandbox,
        sourceChanges: deps.knowledge.sourceChanges,
        checkTimeoutMs: spec.settings.checkTimeoutMs,
        otherCheckouts: spec.repos.filter((other) => other !== repo).map(({ path }) => path),
        attachments,
        signElsewhere: deps.signerOf?.(repo.name),
        learnSecrets: (found) => {
          deps.redactor.of(work).learnFound(found);
          storeFingerprints(deps, work);
        },
        credentials: repo.hosted ? forge.gitCredentials(repo.hosted) : [],
        pushRefusals: repo.hosted ? forge.dialect(repo.hosted).pushRefusals : undefined,
      }),
  );
  const notify: Notify = (message, to) => {
    // The user watches the work that they launched, and not its children.
    const id = to === "top-level" ? outermostIdOf(work) : work.id;
    new WorkStore(store, store.work.get(id)).addNotice(message);
  };
  return {
    intent,
    spec,
    env,
    git,
    forge,
    folder,
    repos,
    attachments,
    isSandboxed: sandbox !== undefined,
    workspaces: new Workspaces({ repos, folder, clones, notify }),
  };
}
