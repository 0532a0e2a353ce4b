import { limits, routes } from "@candyland/contracts";
import { Command } from "commander";
import { examples } from "../help.ts";
import { type Format, stderr, stdout } from "../output.ts";
import { workTable } from "../render/work-table.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { allPages } from "../sidecar/pages.ts";

const NEWEST_SHOWN = 50;

interface Options extends Format {
  all?: boolean;
}

export const command = new Command("tasks")
  .description("list the single agents that spawn has started, newest first")
  .option("--all", `show more than the newest ${NEWEST_SHOWN}`)
  .option("--json", "print every one as a JSON array")
  .addHelpText("after", examples("tasks", "tasks --json"))
  .action(async ({ all, json }: Options) => {
    const sidecar = await ensureUp();
    const fetchPage = (limit: number, cursor?: string) =>
      call(sidecar, routes.list, { params: { kind: "runs" }, input: { mode: "solo", limit, cursor } });
    const { items, nextCursor } = await (all || json
      ? allPages((cursor) => fetchPage(limits.pageSize, cursor))
      : fetchPage(NEWEST_SHOWN));

    if (json) stdout.json(items);
    else if (items.length > 0) stdout.print(workTable(items, stdout.screen.columns));
    else stderr.say('No agent has been spawned. Start one with: detritus spawn researcher "<question>"');
    if (nextCursor) stderr.say(`These are the newest ${items.length}; --all shows the rest.`);
  });
