import type { Usage } from "@candyland/contracts";
import type { Budget } from "../../engine/budget/budget.ts";
import type { OpenSandbox } from "../../sandbox/worktree-sandbox.ts";
import type { Store } from "../../store/store.ts";
import type { AgentRow } from "../../store/tables/agents.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { headline } from "../../text/strings.ts";
import type { AgentObserver } from "../runtime.ts";
import { addUsage, noUsage } from "../usage.ts";
import type { Watchdog } from "./watchdog.ts";

interface Observed {
  work: WorkRow;
  agent: AgentRow;
  watchdog: Watchdog;
  sandbox: OpenSandbox;
  reportDenial(message: string): void;
}

/** What has changed in an agent's row since the last batch of writes. */
interface PendingWrite {
  conversation: unknown;
  spent: Usage;
}

/** Records what a live agent prints and spends. Its row is written once for each batch. */
export function createObserver(store: Store, budget: Budget, observed: Observed): Omit<AgentObserver, "compacted"> {
  const { work, agent, watchdog, sandbox, reportDenial } = observed;
  const { id, taskId } = agent;
  const who = `the ${agent.role.replace("-", " ")}`;
  let unwritten: PendingWrite | undefined;

  function write(pending: PendingWrite): void {
    if (unwritten === pending) unwritten = undefined;
    if (pending.conversation !== undefined) store.agents.saveConversation(id, pending.conversation);
    if (pending.spent !== noUsage) budget.charge(work, id, pending.spent);
  }

  function pendingWrite(): PendingWrite {
    if (unwritten) return unwritten;
    const pending = { conversation: undefined, spent: noUsage };
    store.transactions.defer(() => write(pending));
    unwritten = pending;
    return pending;
  }

  return {
    alive: () => watchdog.feed(),
    output: (event) => store.events.appendSoon(work, event, { agentId: id, taskId }),
    printed: (text) => void sandbox.reportDenials(text, who),
    denied: (tool, what) => reportDenial(`A permission rule kept ${who} from using ${tool}: ${headline(what, 200)}`),
    serverFailed(name, fault) {
      const hint = sandbox.isOn
        ? " If it works in your own shell, it may need a path that the sandbox does not open."
        : "";
      reportDenial(`Your MCP server ${name} ${fault}, so an agent went on without its tools.${hint}`);
    },
    started: (model) => store.transactions.defer(() => store.agents.update(id, { model })),
    conversation(conversation) {
      pendingWrite().conversation = conversation;
    },
    spent(usage) {
      const pending = pendingWrite();
      pending.spent = addUsage(pending.spent, usage);
      if (usage.unpricedTokens > 0 && budget.hasCostCap(work)) watchdog.kill("unknown-price");
    },
  };
}
