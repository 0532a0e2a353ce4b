import { z } from "zod";
import type { Ending } from "../../engine/execution.ts";
import type { TickRow } from "../../store/scoped/quest-store.ts";
import type { QuestContext } from "../context.ts";
import { childrenAtOnce } from "../shared/children/events.ts";
import { refineCharter } from "./charter.ts";
import { discover } from "./discover.ts";
import { questEnding } from "./ending.ts";
import { launchItem } from "./items.ts";
import { steer } from "./steer.ts";
import { endTick, startTick } from "./tick.ts";
import { untilBaseMoves, untilNoRunIsActive, untilRoom, untilRunsEnd, wasToldSince } from "./waits.ts";

/** One objective, pursued tick after tick. Its state is in its rows, so a restart replays only the current tick. */
export async function questFlow(quest: QuestContext): Promise<Ending> {
  const charterFailure = await refineCharter(quest);
  if (charterFailure) return charterFailure.ending;

  for (;;) {
    const [last] = quest.store.endedTicks(1);
    const number = (last?.number ?? 0) + 1;
    const tick = quest.scope(`tick-${number}`);
    const watchEnded = last?.next === "watch" ? await untilBaseMoves(tick.scope("watch"), last) : null;
    if (last && (last.next === "finish" || watchEnded)) {
      await untilRunsEnd(tick.scope("last-runs"), last);
      const goesOn = await tick.step("told", z.boolean(), () => wasToldSince(quest, last));
      if (!goesOn) return questEnding(quest, last, watchEnded);
    }
    await runTick(tick, number, last);
  }
}

async function runTick(quest: QuestContext, number: number, last: TickRow | undefined): Promise<void> {
  const most = childrenAtOnce(quest);
  await untilRoom(quest.scope("room"), most);

  const tick = await startTick(quest, number, last);
  await discover(quest.scope("discover"), tick);
  const decision = await steer(quest.scope("steer"), tick);
  const isLast = decision.next === "finish" && !quest.spec.quest.keepWatching;

  for (const [n, item] of decision.items.entries()) {
    const scoped = quest.scope(`item-${n}`);
    await untilRoom(scoped.scope("room"), decision.parallel ? most : 1, isLast);
    if (!(await launchItem(scoped, item))) break;
  }
  await untilNoRunIsActive(quest.scope("runs"), isLast);
  await endTick(quest, tick, decision);
}
