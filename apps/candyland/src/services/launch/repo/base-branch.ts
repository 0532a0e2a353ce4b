import type { RepoSpec } from "../../../config/settings/spec.ts";
import { Refusal } from "../../../errors.ts";
import type { Checkout } from "../../../workspace/clone/checkout/checkout.ts";
import { branchesIn } from "../../../workspace/clone/checkout/checkout-refs.ts";
import type { CheckoutState } from "../../../workspace/clone/checkout/checkout-state.ts";
import type { Root } from "../../../workspace/clone/root.ts";
import { gitFlowBranch, targetsInGuide } from "../../../workspace/conventions/target-branch.ts";
import { tipsIn } from "../../../workspace/git/branch-names.ts";
import { type ConfigEntry, LOCAL_TRANSPORT } from "../../../workspace/git/config.ts";
import { outputOf } from "../../../workspace/git/git.ts";

const LISTING_TIMEOUT_MS = 60_000;
const USUAL_DEFAULTS = ["main", "master", "develop", "trunk"];

const OWN_BRANCH = /^(candyland|campaign)[/-]/;

const badBase = (message: string) => new Refusal("bad-base", message);

/** The branches of a remote, or of the checkout itself, and the one that its HEAD names. */
async function listBranches({ git }: Checkout, remote: string | null, credentials: ConfigEntry[]) {
  const args = ["ls-remote", "--symref", "--", remote ?? ".", "HEAD", "refs/heads/*"];
  const result = await git.online(args, {
    withinMs: LISTING_TIMEOUT_MS,
    config: remote ? credentials : [LOCAL_TRANSPORT],
  });
  if (result.code !== 0) throw new Refusal("bad-remote", `The remote ${remote} cannot be read: ${outputOf(result)}`);
  return { tips: tipsIn(result.stdout), head: result.stdout.match(/^ref: refs\/heads\/(.+)\tHEAD$/m)?.[1] };
}

/** The branch that work starts from and goes back to: the one asked for, or else git-flow's, or the remote's default. */
export async function chooseBase(
  state: CheckoutState,
  remote: string | null,
  wanted: string | undefined,
  credentials: ConfigEntry[],
) {
  const { checkout } = state;
  const { tips, head } = await listBranches(checkout, remote, credentials);
  const branches = [...tips.keys()];
  const where = remote ? `the remote ${remote} of ${checkout.path}` : checkout.path;
  const gitFlow = wanted ? undefined : gitFlowBranch(state);
  const candidates = wanted
    ? [wanted, wanted.replace(`${remote}/`, "")]
    : [gitFlow, head, ...USUAL_DEFAULTS, branches.length === 1 && branches[0]];
  const base = branches.length > 0 ? candidates.find((name) => name && branches.includes(name)) : undefined;
  if (!base) {
    if (wanted)
      throw badBase(`There is no branch ${wanted} in ${where}.${remote ? " If it is only local, push it first." : ""}`);
    if (branches.length === 0)
      throw badBase(`There is no branch yet in ${where}. ${remote ? "Push" : "Make"} one first.`);
    throw badBase(`There is no default branch in ${where}. Name one with --base.`);
  }
  const isNameTaken = tips.has("candyland") || branchesIn(state.refs).has("candyland");
  // A checkout's HEAD is only where the user happens to be, which may be a branch that Candyland delivered.
  const defaults = remote ? [head, ...USUAL_DEFAULTS] : [...USUAL_DEFAULTS, head];
  const defaultBranch = defaults.find((name) => name && branches.includes(name) && !OWN_BRANCH.test(name));
  const branchSeparator = isNameTaken ? ("-" as const) : ("/" as const);
  return { base, tip: tips.get(base), defaultBranch, branches, branchSeparator };
}

/** For a base that the user did not name: why it is not the default branch, or that the repo's guide names another. */
export async function baseNotices(state: CheckoutState, root: Root, spec: RepoSpec, branches: string[]) {
  const { name, base, defaultBranch, conventions } = spec;
  if (base !== defaultBranch && base === gitFlowBranch(state))
    return [`${name}: the base is ${base}, since your checkout is set up for git-flow. Name another with --base.`];
  const targets = await targetsInGuide(root, conventions?.contributing, [...new Set([...branches, "develop"])]);
  const other = targets.find((target) => target !== base);
  if (!other) return [];
  const remedy = branches.includes(other)
    ? `If that applies to this change, launch with --base ${other}, or set \`base\` in .candyland.json.`
    : `The remote has no ${other}; if it is a fork, push that branch to it and launch with --base ${other}.`;
  return [
    `${name}: ${conventions?.contributing} seems to ask for pull requests against ${other}, and the base is ${base}. ${remedy}`,
  ];
}
