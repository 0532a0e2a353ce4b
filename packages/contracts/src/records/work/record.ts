import { z } from "zod";
import { CampaignRecord } from "./campaign.ts";
import { QuestRecord } from "./quest.ts";
import { RunRecord } from "./run.ts";

export const WorkRecord = z.discriminatedUnion("kind", [RunRecord, QuestRecord, CampaignRecord]);
export type WorkRecord = z.infer<typeof WorkRecord>;
