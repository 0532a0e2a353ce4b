import { Refusal } from "../../errors.ts";
import { together } from "../../together.ts";
import { commitsMissing, tipsOf } from "../../workspace/transfer/packs.ts";
import { savedRefsOf } from "../../workspace/transfer/saved-refs.ts";
import type { CallName, InputOf, OutputOf } from "../remote/protocol.ts";
import { versionMismatch } from "../remote/version.ts";
import { markUsed } from "./copy-file.ts";
import type { Tenant } from "./tenant.ts";

type Handlers = { [Name in CallName]: (tenant: Tenant, input: InputOf<Name>) => Promise<OutputOf<Name>> };

/** What a worker does for each call of a sidecar. */
export const handlers: Handlers = {
  async offer(tenant, { runId, version, repos }) {
    requireVersion(tenant, version);
    const offer = tenant.offerOf(runId);
    const opening = () => together(repos.map(({ spec, checkout }) => tenant.parts.mirrors.open(spec, checkout)));
    offer.repos = (await offer.during(opening)).map(({ spec }) => spec);
    offer.checkouts = repos.map(({ spec: { name }, checkout: { signs, config } }) => ({ name, signs, config }));
    return {};
  },

  compare: (tenant, { runId, repo, wants }) =>
    tenant.withClone(runId, repo, async (clone) => {
      const missing = await commitsMissing(clone, wants);
      return { missing, tips: missing.length > 0 ? await tipsOf(clone) : [] };
    }),

  async admit(tenant, { runId, spec, requirements, knowledge }) {
    const offer = tenant.offerOf(runId);
    try {
      offer.admitted = await offer.during(async () => {
        await together(offer.repos.map((repo) => tenant.parts.mirrors.prepare(repo)));
        return tenant.admit(tenant.localize(spec, offer), { requirements, knowledge, checkouts: offer.checkouts });
      });
    } catch (error) {
      offer.end();
      if (error instanceof Refusal) tenant.parts.say(`Declined ${runId}. ${error.message}`);
      throw error;
    }
    return {};
  },

  place: (tenant, input) => tenant.place(input).then(() => ({})),

  sync(tenant, input) {
    requireVersion(tenant, input.version);
    const copy = tenant.copyOf(input);
    markUsed(copy.folder);
    return copy.sync(input);
  },

  savedRefs: (tenant, { runId, repo }) => tenant.withClone(runId, repo, (clone) => savedRefsOf(clone, runId)),

  settle: (tenant, placement) => tenant.copyOf(placement).settle(),

  async remove(tenant, placement) {
    await tenant.remove(tenant.copyOf(placement));
    tenant.parts.say(`Gave back ${placement.runId}.`);
    return {};
  },

  ping: async () => ({}),
};

function requireVersion({ parts }: Tenant, sidecars: string): void {
  if (sidecars !== parts.version) throw new Refusal("declined", versionMismatch(sidecars, parts.version));
}
