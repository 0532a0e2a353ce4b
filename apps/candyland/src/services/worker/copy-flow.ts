import type { Flow } from "../../engine/execution.ts";
import { Context } from "../../flows/context.ts";
import { carryOut, Order } from "../../flows/run/remote-executor.ts";
import { RunStore } from "../../store/scoped/run-store.ts";
import { repoNamed } from "../../workspace/clone/cloned-repo.ts";
import { recordBase } from "../../workspace/mirror/mirror.ts";
import { connect, FLOW_VERSION, type FlowNeeds } from "../execution/flows.ts";
import { release } from "../execution/release.ts";
import { openRepos } from "../open-repos.ts";
import type { Requests } from "./requests.ts";

/** The flow of a worker's copy of a run: it carries out the one order, and stores the result for the sidecar. */
export function copyFlow(deps: FlowNeeds, requests: Requests, signedRepos: string[]): Flow {
  const { store } = deps;
  return {
    version: FLOW_VERSION,
    async run(execution) {
      const { work, signal } = execution;
      const order = store.orders.latest(work.id);
      if (!order) throw new Error(`the copy of ${work.id} has no order`);
      const runStore = new RunStore(store, work);

      const signerOf = (repo: string) =>
        signedRepos.includes(repo)
          ? (head: string, known: string[]) => requests.ask({ kind: "signature", repo, head, known }, signal)
          : undefined;
      // While the sidecar sleeps, the run stays on its base. The sidecar looks for a move again before it delivers.
      const askForBase = async (repo: string) => {
        const base = (await requests.askIfAwake({ kind: "base", repo }, signal)) ?? runStore.baseOf(repo);
        const { clone, spec } = repoNamed(openRepos(deps, work, signal).repos, repo);
        await recordBase(clone, spec, base);
        return base;
      };

      const ports = await connect({ ...deps, signerOf }, execution);
      const result = await carryOut(new Context({ ...ports, store: runStore, askForBase }), Order.parse(order.content));
      store.orders.saveResult(order.id, result);
      return { status: "done", reason: null };
    },
    release: (work) => release(deps, work),
  };
}
