import type { RunQueue } from "@candyland/contracts";
import type { Installation } from "@candyland/knowledge";
import type { AgentRunner } from "../agents/runner.ts";
import type { Runtimes } from "../agents/runtime.ts";
import type { SidecarRedactor } from "../config/secrets/sidecar-redactor.ts";
import type { Budget } from "../engine/budget/budget.ts";
import type { Disk } from "../engine/disk.ts";
import type { Lifecycle } from "../engine/lifecycle.ts";
import type { RateLimits } from "../engine/rate-limits.ts";
import type { Supervisor } from "../engine/supervisor.ts";
import type { WorkEnvironments } from "../engine/work-environments.ts";
import type { ForgeFactory } from "../forge/forge.ts";
import type { Sandboxes } from "../sandbox/sandboxes.ts";
import type { Store } from "../store/store.ts";
import type { Clones } from "../workspace/clone/clones.ts";

/** The long-lived parts of the sidecar. */
interface Dependencies {
  store: Store;
  lifecycle: Lifecycle;
  supervisor: Supervisor;
  /** Resolves `settled` once a run's worker has sent all that it will. */
  dispatcher: { settled(runId: string): Promise<void> };
  budget: Budget;
  rateLimits: RateLimits;
  disk: Disk;
  environments: WorkEnvironments;
  redactor: SidecarRedactor;
  agents: AgentRunner;
  runtimes: Runtimes;
  clones: Clones;
  sandboxes: Sandboxes;
  knowledge: Installation;
  forge: ForgeFactory;
  /** Rejects with a refusal if Temporal is not set up. */
  queue(): Promise<RunQueue>;
  /** Holds a folder for each piece of work that has worktrees. */
  workFolder: string;
  /** Holds a folder for each launch that has attachments. */
  attachmentsFolder: string;
}

/** Each service names the parts that it needs, and is given no others. */
export type Needs<Name extends keyof Dependencies> = Pick<Dependencies, Name>;
