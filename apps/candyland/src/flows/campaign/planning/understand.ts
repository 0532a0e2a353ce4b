import type { Domain } from "@candyland/contracts";
import { normalizeKey } from "../../../text/strings.ts";
import { together } from "../../../together.ts";
import type { WorkspaceContents } from "../../../workspace/repo-states.ts";
import type { CampaignContext } from "../../context.ts";
import { whyNoReport } from "../../shared/endings.ts";
import { runReadOnlyJob, startingIn } from "../../shared/jobs/job.ts";
import { readTips } from "../state.ts";

interface Researched {
  repo: string;
  summary: string;
  domains?: Domain[];
}

/** Has each repo researched, and its surfaces mapped. An agent that fails here leaves a gap that the leads are told of. */
export async function understand(campaign: CampaignContext): Promise<void> {
  const { store } = campaign;
  const contents = { states: await readTips(campaign) };
  if (store.understanding().research) return;

  const repos = await together(
    campaign.repos.map(({ name }) => research(campaign.scope(`research/${name}`), name, contents)),
  );
  await campaign.record("save", () => {
    store.save({ research: repos.map(({ repo, summary }) => ({ repo, summary })), domains: joinDomains(repos) });
    for (const { repo, domains } of repos) if (!domains) store.addNotice(`The surfaces of ${repo} were not mapped.`);
  });
}

async function research(campaign: CampaignContext, repo: string, contents: WorkspaceContents): Promise<Researched> {
  const instruction =
    `Research the repo ${repo} for the user's intent: its code, docs, issues and pull requests. ` +
    "Then say in `domains` which of its surfaces, such as its UI or its stored data, must change.";
  const outcome = await runReadOnlyJob(campaign, {
    job: "research",
    purpose: "new-work",
    contents,
    extras: { instruction, repo },
    extendBrief: async (workspace) => startingIn(workspace, repo),
  });
  return outcome.kind === "reported"
    ? { ...outcome.report, repo }
    : { repo, summary: `Not researched. ${whyNoReport(outcome)}` };
}

/** One entry for each surface of the product. It is needed if any repo needs it, and keeps every repo's reason. */
function joinDomains(repos: Researched[]): Domain[] {
  const byName = new Map<string, Domain>();
  for (const { repo, domains = [] } of repos) {
    for (const { name, needed, reason } of domains) {
      const earlier = byName.get(normalizeKey(name));
      const own = repos.length > 1 ? `${repo}: ${reason}` : reason;
      byName.set(normalizeKey(name), {
        name: earlier?.name ?? name,
        needed: earlier?.needed || needed,
        reason: earlier ? `${earlier.reason} ${own}` : own,
      });
    }
  }
  return [...byName.values()];
}
