import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readRegularText } from "../../files/regular-file.ts";
import { replaceFile } from "../../files/replace-file.ts";
import { LOCAL_TRANSPORT } from "../../git/config.ts";
import type { Git } from "../../git/git.ts";
import { type Refs, refsOf } from "../../git/reading/ref-files.ts";

/** The clone keeps the checkout's `refs/heads/main` as `refs/checkout/heads/main`, apart from what it fetches itself. */
const PREFIX = "refs/checkout/";
const KINDS = ["heads", "tags", "remotes"];
/** Lists the symbolic refs, such as `origin/HEAD`, which a fetch would turn into plain ones. */
const SYMBOLIC_REFS_FILE = "checkout-symbolic-refs";

export interface CheckoutRefs {
  /** By their names in the clone. */
  refs: Refs;
  /** Lines with a ref's name and its target. */
  symbolic: string;
}

/** The tip of each of the checkout's own branches, by its name. */
export function branchesIn({ refs }: CheckoutRefs): Map<string, string> {
  const heads = `${PREFIX}heads/`;
  return new Map([...refs].flatMap(([name, tip]) => (name.startsWith(heads) ? [[name.slice(heads.length), tip]] : [])));
}

export async function readCheckoutRefs(checkout: Git): Promise<CheckoutRefs> {
  const format = "--format=%(objectname) %(refname) %(symref)";
  const listing = await checkout.read(["for-each-ref", format, ...KINDS.map((kind) => `refs/${kind}`)]);
  const rows = listing.split("\n").map((line) => line.split(" "));
  return {
    refs: new Map(rows.flatMap(([object = "", name]) => (name ? [[name.replace("refs/", PREFIX), object]] : []))),
    symbolic: rows.flatMap(([, name, target]) => (target ? `${name} ${target}\n` : [])).join(""),
  };
}

/**
 * Brings the clone's copies up to date. If that fails, as it can for a partial clone, the earlier copies stay, since
 * most work needs none of them.
 */
export async function updateCheckoutRefs(clone: Git, checkout: Git, current: CheckoutRefs): Promise<void> {
  replaceFile(join(clone.cwd, SYMBOLIC_REFS_FILE), current.symbolic);
  const isUnshallowed =
    existsSync(join(clone.cwd, "shallow")) &&
    (await checkout.read(["rev-parse", "--is-shallow-repository"])) === "false";
  if (!isUnshallowed && isDeepStrictEqual(refsOf(clone.cwd, [PREFIX]), current.refs)) return;
  const depth = isUnshallowed ? ["--unshallow"] : [];
  const flags = ["--prune", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--quiet", ...depth];
  const refspecs = KINDS.map((kind) => `+refs/${kind}/*:${PREFIX}${kind}/*`);
  await clone.tryRun(["fetch", ...flags, "--", checkout.cwd, ...refspecs], {
    config: [LOCAL_TRANSPORT, ["fetch.pruneTags", "false"]],
    env: { GIT_NO_LAZY_FETCH: "1" },
  });
}

/** The checkout's symbolic refs, each with its target. */
export function symbolicRefsIn(clonePath: string): Map<string, string> {
  const lines = (readRegularText(join(clonePath, SYMBOLIC_REFS_FILE)) ?? "").matchAll(/^(\S+) (\S+)$/gm);
  return new Map([...lines].map(([, name = "", target = ""]) => [name, target]));
}

/** The checkout's branches, tags and remote branches, by their own names. */
export const checkoutRefsIn = (clonePath: string): Refs =>
  new Map([...refsOf(clonePath, [PREFIX])].map(([name, object]) => [name.replace(PREFIX, "refs/"), object]));
