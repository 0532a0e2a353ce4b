import { together } from "../../engine/execution.ts";
import { consult } from "../consult.ts";
import type { Context } from "../context.ts";
import { whyNot } from "../endings.ts";
import type { Standing } from "../standing.ts";

/** What the researchers and the mapper found. It is written once, so reading it needs no step. */
export function understanding({ id, store }: Context) {
  const { research = null, domains = [] } = store.campaigns.find(id) ?? {};
  return { research, domains };
}

/** Has each repo researched, and the surfaces mapped. An agent that fails here leaves a gap that the leads are told of. */
export async function understand(campaign: Context, standing: Standing): Promise<void> {
  if (understanding(campaign).research) return;

  const reading = campaign.repos.map(async ({ name: repo }) => {
    const instruction = `Research the repo ${repo} for the user's intent: its code, docs, issues and pull requests.`;
    const outcome = await consult(campaign, `research/${repo}`, {
      job: "research",
      purpose: "new-work",
      sight: { standing },
      extras: { instruction, repo },
      furnish: async (site) => ({ ...site, cwd: site.repos.find(({ name }) => name === repo)?.path ?? site.cwd }),
    });
    return {
      repo,
      summary: outcome.kind === "reported" ? outcome.report.summary : `Not researched. ${whyNot(outcome)}`,
    };
  });
  const research = await together(reading);

  const mapped = await consult(campaign, "map", {
    job: "map",
    purpose: "new-work",
    sight: { standing },
    extras: { research },
  });
  await campaign.execution.record("understood", () => {
    campaign.store.campaigns.save(campaign.id, {
      research,
      domains: mapped.kind === "reported" ? mapped.report.domains : [],
    });
    if (mapped.kind === "failed") campaign.execution.notice(`The surfaces were not mapped. ${mapped.detail}`);
  });
}
