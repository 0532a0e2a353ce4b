import { Preview } from "@candyland/contracts";
import type { Launch } from "../../launch/preflight.ts";
import { campaignRecord, questRecord, runRecord } from "../../store/records.ts";
import type { Handlers, Services } from "./services.ts";

const previewOf = ({ preview }: Launch) => Preview.parse(preview);

/** The routes that create work, or show what would be created. */
export const launchHandlers = ({ ports: { store }, launcher }: Services) =>
  ({
    createRun: async (input) => runRecord(store, launcher.create(await launcher.prepareRun(input))),
    createQuest: async (input) => questRecord(store, launcher.create(await launcher.prepareQuest(input))),
    createCampaign: async (input) => campaignRecord(store, launcher.create(await launcher.prepareCampaign(input))),
    previewRun: (input) => launcher.prepareRun(input).then(previewOf),
    previewQuest: (input) => launcher.prepareQuest(input).then(previewOf),
    previewCampaign: (input) => launcher.prepareCampaign(input).then(previewOf),
  }) satisfies Partial<Handlers>;
