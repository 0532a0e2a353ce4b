import { type CampaignInput, Preview, type QuestInput, type RunInput } from "@candyland/contracts";
import { fingerprintsOf } from "../../engine/secret-fingerprints.ts";
import { asRefusal } from "../../errors.ts";
import { carryOver } from "../../store/carry-over.ts";
import { createWork } from "../../store/create-work.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { providedFields } from "../../store/views/provided.ts";
import { campaignRecord, questRecord, runRecord, workRecord } from "../../store/views/records.ts";
import { withCopies } from "../attachments/attachments.ts";
import { addWords } from "../controls/tell.ts";
import type { Needs } from "../dependencies.ts";
import { requireSavedRefs } from "../dropped-refs.ts";
import type { Handlers } from "../handlers.ts";
import { findItem } from "../queries/collections.ts";
import { continueFrom, findEarlierRun, inheritOptions } from "./kinds/earlier-run.ts";
import { prepareInit } from "./kinds/init-launch.ts";
import { prepareQuest, rejectDuplicateQuest } from "./kinds/quest-launch.ts";
import { prepareRetry, requireRetryable } from "./kinds/retry-launch.ts";
import { prepareRun } from "./kinds/run-launch.ts";
import { preparePrVerification, prepareVerification } from "./kinds/verify-launch.ts";
import { type Launch, type LaunchNeeds, Preflight } from "./preflight.ts";
import { requireSameProvider } from "./same-provider.ts";

/** The routes that create work, or show what would be created. */
export function launchHandlers(deps: LaunchNeeds & Needs<"lifecycle">, configFile: string) {
  const { store, lifecycle } = deps;
  const preflight = new Preflight(deps, configFile);
  const launcher = new Launcher(deps, preflight);
  const start = (launch: Launch) => {
    const { id } = launcher.create(launch);
    lifecycle.control(id, "begin");
    return runRecord(store, store.work.get(id));
  };
  return {
    createRun: async (input) => runRecord(store, launcher.create(await launcher.prepareRun(input))),
    createQuest: async (input) => questRecord(store, launcher.create(await launcher.prepareQuest(input))),
    createCampaign: async (input) => campaignRecord(store, launcher.create(await launcher.prepareCampaign(input))),
    verify: (input, item) => prepareVerification(preflight, store, findItem(store, item), input).then(start),
    verifyPr: (input) => preparePrVerification(preflight, input).then(start),
    init: (input) => prepareInit(deps, preflight, input).then(start, asRefusal),
    async retry({ text, ...input }, item) {
      const earlier = findItem(store, item);
      const launch = await prepareRetry(deps, preflight, earlier, input);
      requireRetryable(store, earlier);
      const { id } = store.transactions.run(() => {
        const work = launcher.create(launch);
        carryOver(store, earlier.id, work);
        if (text) addWords(deps, work, { kind: "tell", text, findings: [] });
        return work;
      });
      lifecycle.control(id, "begin");
      return workRecord(store, store.work.get(id));
    },
    previewRun: (input) => launcher.prepareRun(input).then(previewOf),
    previewQuest: (input) => launcher.prepareQuest(input).then(previewOf),
    previewCampaign: (input) => launcher.prepareCampaign(input).then(previewOf),
  } satisfies Partial<Handlers>;
}

const previewOf = ({ preview, spec }: Launch) => Preview.parse({ ...preview, ...providedFields(spec) });

/** Turns a request for a run, a quest or a campaign into work. */
class Launcher {
  constructor(
    private readonly deps: LaunchNeeds,
    private readonly preflight: Preflight,
  ) {}

  async prepareRun(input: RunInput): Promise<Launch> {
    if (!input.from) return prepareRun(this.preflight, input);
    const earlier = await findEarlierRun(this.deps.store, this.deps.supervisor, input.from);
    const launch = await prepareRun(this.preflight, inheritOptions(input, earlier));
    requireSameProvider(this.deps, earlier.work, launch.env, launch.spec.settings);
    return continueFrom(launch, earlier);
  }

  async prepareQuest(input: QuestInput): Promise<Launch> {
    const launch = await prepareQuest(this.preflight, input);
    rejectDuplicateQuest(this.deps.store, launch.spec);
    return launch;
  }

  prepareCampaign({ input: intent, autonomyLevel: level = "L2", ...input }: CampaignInput): Promise<Launch> {
    return this.preflight.check({ ...input, kind: "campaign", intent, level, deliver: "pr" });
  }

  create(launch: Launch): WorkRow {
    return withCopies(launch.attachments, () => this.#store(launch));
  }

  #store({ preview, intent, spec, env, copied }: Launch): WorkRow {
    const { store, environments, redactor } = this.deps;
    // Another quest may have been created since this one was prepared.
    if (preview.kind === "quest") rejectDuplicateQuest(store, spec);
    // So may `gc` have dropped what it builds on.
    if (spec.from) requireSavedRefs(store.work.get(spec.from), "go on from");
    if (spec.verifies && "id" in spec.verifies) requireSavedRefs(store.work.get(spec.verifies.id), "verify");
    return store.transactions.run(() => {
      const created = createWork(store, preview, { intent, spec }, (work) => {
        // The secrets must be known by the time that the user's words are stored.
        for (const found of copied) redactor.of(work).learnFound(found);
        redactor.of(work).watchFor(fingerprintsOf(store, spec.from));
        return environments.hold(work, env);
      });
      if (spec.from) store.told.carryOver(store.work.get(spec.from), created);
      return created;
    });
  }
}
