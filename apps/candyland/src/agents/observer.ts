import type { Usage } from "@candyland/contracts";
import type { Budget, Purpose } from "../engine/budget.ts";
import type { AgentRow } from "../store/agent-rows.ts";
import type { Store } from "../store/store.ts";
import type { WorkRow } from "../store/work-rows.ts";
import { addUsage, noUsage } from "../usage.ts";
import type { AgentObserver } from "./runtime.ts";
import type { Watchdog } from "./watchdog.ts";

interface Observed {
  work: WorkRow;
  agent: AgentRow;
  purpose: Purpose;
  watchdog: Watchdog;
}

/** What has changed in an agent's row since the last batch of writes. */
interface News {
  changes: Partial<AgentRow>;
  spent: Usage;
}

/** Records what a live agent prints and spends, and ends it at its cap. Its row is written once for each batch. */
export function observe(store: Store, budget: Budget, { work, agent, purpose, watchdog }: Observed): AgentObserver {
  const { id, taskId } = agent;
  let unwritten: News | undefined;

  function enforceCap(): void {
    if (budget.againstGoingOn(work, purpose)) watchdog.end("over-budget");
  }

  function write(news: News): void {
    if (unwritten === news) unwritten = undefined;
    if (Object.keys(news.changes).length > 0) store.agents.update(id, news.changes);
    if (news.spent === noUsage) return;
    budget.charge(work, id, news.spent);
    store.transactions.onCommit(enforceCap);
  }

  function openNews(): News {
    if (unwritten) return unwritten;
    const news = { changes: {}, spent: noUsage };
    store.transactions.defer(() => write(news));
    unwritten = news;
    return news;
  }

  return {
    alive: () => watchdog.feed(),
    output: (event) => store.events.appendSoon(work, event, { agentId: id, taskId }),
    started(model) {
      openNews().changes.model = model;
    },
    conversation(conversation) {
      openNews().changes.conversation = conversation;
    },
    spent(usage) {
      const news = openNews();
      news.spent = addUsage(news.spent, usage);
    },
  };
}
