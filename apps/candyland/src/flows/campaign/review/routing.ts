import { type IntentBrief, ReviewArea } from "@candyland/contracts";
import { z } from "zod";
import { together } from "../../../together.ts";
import type { Change } from "../../../workspace/repo-states.ts";
import type { CampaignContext } from "../../context.ts";
import type { Routing } from "../../shared/evidence/intent-review.ts";
import { codeOwnersOf } from "../../shared/pr-text/where-to-review.ts";

/* A campaign's routing says where a person's review is best spent. The intent reviewer gives it with the verdicts. */

const FILES_OF_AN_OWNER = 20;

/** If the reviewer leaves the routing out, the brief's own suggestions are used. */
export function routingRequest(campaign: CampaignContext, { states, changed }: Change, brief: IntentBrief): Routing {
  const { store } = campaign;
  const ownersIn = async (repo: string) =>
    (await codeOwnersOf(campaign, states, repo)).map(({ owners, files }) => ({
      repo,
      owners,
      files: files.slice(0, FILES_OF_AN_OWNER),
    }));
  return {
    hints: async () => ({
      domains: store.understanding().domains,
      codeOwners: (await together(changed.map(ownersIn))).flat(),
    }),
    save: (areas) => store.save({ routing: areas ?? suggestedIn(brief) }),
  };
}

const suggestedIn = ({ reviewRouting }: IntentBrief): ReviewArea[] =>
  reviewRouting.filter((area) => area.trim()).map((area) => ({ area, reason: "Named in the brief.", files: [] }));

/** The routing of the newest intent review. */
export const readRouting = (campaign: CampaignContext): Promise<ReviewArea[]> =>
  campaign.step("routing", z.array(ReviewArea), () => campaign.store.routing());
