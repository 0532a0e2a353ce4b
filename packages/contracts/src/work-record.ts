import { z } from "zod";
import { CampaignRecord } from "./campaign-records.ts";
import { QuestRecord } from "./quest-records.ts";
import { RunRecord } from "./records.ts";

export const WorkRecord = z.discriminatedUnion("kind", [RunRecord, QuestRecord, CampaignRecord]);
export type WorkRecord = z.infer<typeof WorkRecord>;
