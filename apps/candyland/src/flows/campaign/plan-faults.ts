import type { CampaignPlan, Commitment } from "@candyland/contracts";
import { graphFaults } from "../graph.ts";
import { unknown } from "../report-faults.ts";

/** What a plan may name. `keys` are those of earlier children that can be depended on. */
interface Known {
  commitments: string[];
  repos: string[];
  keys: string[];
}

/** Why a plan cannot be carried out, or would leave a commitment to chance. */
export function planFaults({ children, deferred = [] }: CampaignPlan, owed: Commitment[], known: Known): string[] {
  const graph = children.map(({ key, deps }) => ({ id: key, deps }));
  const repos = children.flatMap(({ repo }) => repo ?? []);
  const named = [
    ...children.flatMap(({ commitments }) => commitments),
    ...deferred.map(({ commitmentId }) => commitmentId),
  ];
  const forgotten = owed.filter(({ id }) => !named.includes(id));
  return [
    ...graphFaults(graph, known.keys),
    ...unknown(named, known.commitments),
    ...unknown(repos, known.repos),
    ...forgotten.map(({ id }) => `The commitment ${id} is neither covered by a child nor deferred with a reason.`),
  ];
}
