import path from "node:path";
import { ListQuery, routes, Status, type WorkRecord } from "@candyland/contracts";
import { Command, Option } from "commander";
import { examples } from "../help.ts";
import { checkInput } from "../input.ts";
import { type Format, stderr, stdout } from "../output.ts";
import { workTable } from "../render/work-table.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";

interface Options extends Format {
  status?: string;
  repo?: string;
  prState?: string;
  from?: string;
  to?: string;
  search?: string;
  limit?: string;
  all?: boolean;
}

const flags = {
  status: "--status",
  prState: "--pr-state",
  from: "--from",
  to: "--to",
  q: "--search",
  limit: "--limit",
};

export const command = new Command("list")
  .description("list work, newest first")
  .option("--status <statuses>", `one or more, with commas between them: ${Status.options.join(", ")}`)
  .option("--repo <repo>", "a repository's name or path")
  .option("--pr-state <state>", "open, draft, merged, closed or none")
  .option("--from <date>", "created at or after this ISO date or time")
  .option("--to <date>", "created up to this ISO date or time")
  .option("--search <text>", "words to look for")
  .option("--limit <count>", "show at most this many (default: 50)")
  .addOption(new Option("--all", "show every match").conflicts("limit"))
  .option("--json", "print the records as a JSON array")
  .addHelpText("after", examples("list --status blocked,needs-approval", "list --repo . --from 2026-01-31 --json"))
  .action(async ({ search, repo, all, json, ...filters }: Options) => {
    const query = checkInput(ListQuery, { ...filters, q: search, repo: repo && nameOrPath(repo) }, flags);
    const sidecar = await ensureUp();

    const items: WorkRecord[] = [];
    let cursor: string | undefined;
    do {
      const page = await call(sidecar, routes.list, { params: { kind: "work" }, input: { ...query, cursor } });
      items.push(...page.items);
      cursor = page.nextCursor ?? undefined;
    } while (all && cursor);

    if (json) stdout.json(items);
    else if (items.length > 0) stdout.print(workTable(items, stdout.screen.columns));
    else stderr.say('No work found. Start some with: detritus run "<what you want done>"');
    if (cursor) stderr.say(`These are the newest ${items.length}; --all shows the rest.`);
  });

const nameOrPath = (repo: string) => (/^\.\.?$|[\\/]/.test(repo) ? path.resolve(repo) : repo);
