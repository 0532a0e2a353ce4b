import { openInstallation } from "@candyland/knowledge";
import type { Env } from "@candyland/process";
import { AgentRunner } from "../agents/runner.ts";
import type { AgentSession } from "../agents/session.ts";
import type { Home } from "../config/home.ts";
import { Budget } from "../engine/budget/budget.ts";
import type { ConcurrencyLimit } from "../engine/concurrency.ts";
import { Disk } from "../engine/disk.ts";
import { Lifecycle } from "../engine/lifecycle.ts";
import { RateLimits } from "../engine/rate-limits.ts";
import { WorkEnvironments } from "../engine/work-environments.ts";
import { lookUp } from "../store/views/look-up.ts";
import { workRecord } from "../store/views/records.ts";
import type { Needs } from "./dependencies.ts";

/** What the parts are made from. */
interface Given extends Needs<"store" | "redactor" | "runtimes" | "forge" | "clones" | "sandboxes"> {
  home: Home;
  env: Env;
  /** The folder that holds the migrations, the doctrine and the dashboard. */
  assets: string;
  /** Where agents reach their tools. */
  url: string;
  concurrency: ConcurrencyLimit;
  /** The environments that this start removed from an older store. */
  purgedEnvironments?: Map<string, Env>;
}

/** The parts that carry out the work in one store: the sidecar's, or that of a worker's copy of a run. */
export function createDependencies({ home, env, assets, url, concurrency, purgedEnvironments, ...given }: Given) {
  const { store, redactor } = given;
  const parts = {
    ...given,
    lifecycle: new Lifecycle(store, redactor),
    budget: new Budget(store),
    rateLimits: new RateLimits(store.rateLimits),
    sessions: new Map<string, AgentSession>(),
  };
  return {
    ...parts,
    agents: new AgentRunner({ ...parts, concurrency, scratchFolder: home.agents, sidecarUrl: url }),
    disk: new Disk(home.store, home.work),
    environments: new WorkEnvironments(env, store, redactor, purgedEnvironments),
    knowledge: openInstallation(assets, home.root, async (id) => workRecord(store, lookUp(store, id))),
    workFolder: home.work,
    attachmentsFolder: home.attachments,
  };
}
