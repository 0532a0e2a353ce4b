import type { RepoSpec } from "../../config/settings/spec.ts";
import { asRefusal } from "../../errors.ts";
import { Checkout } from "../clone/checkout/checkout.ts";
import type { Clones } from "../clone/clones.ts";
import { readHooks } from "../clone/hooks.ts";
import type { Setting } from "../git/config.ts";
import type { Git } from "../git/git.ts";
import { outsideDependencies } from "../setup/sibling-folders.ts";
import { attributesOf } from "./checkout-settings.ts";
import { NetworkUrl, submodulesIn } from "./git-config.ts";
import { cannotTravel, hookFilesOf, type RepoOfUser } from "./hook-files.ts";

/** Refuses a launch with `--remote` if a build of these repos needs something that stays on the user's machine. */
export async function requireMirrorable(specs: RepoSpec[], clones: Clones, git: Git): Promise<void> {
  for (const spec of specs) {
    const repo = { spec, checkout: new Checkout(spec.path, git), clone: clones.of(spec.gitDir, git) };
    const others = specs.filter((other) => other !== spec).map(({ path }) => path);
    await requireNoObstacle(repo, others).catch(asRefusal);
  }
}

async function requireNoObstacle(repo: RepoOfUser, otherCheckouts: string[]): Promise<void> {
  const { spec, checkout, clone } = repo;
  const [settings, hooksFolder, [outside]] = await Promise.all([
    checkout.git.settings(),
    checkout.git.read(["rev-parse", "--path-format=absolute", "--git-path", "hooks"]),
    outsideDependencies(clone, spec, otherCheckouts),
  ]);
  if (outside) {
    const cause = `${outside.manifest} depends on ${outside.path}, which is only on this machine.`;
    throw cannotTravel(spec, `${cause} If that is a repo, add it to the work with --repo.`);
  }
  const submodule = submodulesIn(settings).find(({ url }) => !NetworkUrl.safeParse(url).success);
  if (submodule)
    throw cannotTravel(spec, `its submodule ${submodule.name} is at ${submodule.url}, which a worker cannot reach.`);
  const filter = await filterInUse(repo, settings);
  if (filter)
    throw cannotTravel(spec, `its files need the git filter ${filter}, whose program and keys do not travel.`);
  await hookFilesOf(repo, await readHooks(checkout.git, hooksFolder, settings));
}

/** Without such a filter, as git-crypt's, a worker would commit other contents than the user's machine does. */
async function filterInUse({ spec, checkout, clone }: RepoOfUser, settings: Setting[]): Promise<string | undefined> {
  const names = settings.flatMap(({ key }) => key.match(/^filter\.(.+)\.(clean|smudge|process)$/)?.[1] ?? []);
  const filters = names.filter((name) => name !== "lfs");
  if (filters.length === 0) return undefined;
  const flags = ["-h", "--no-color", "--no-line-number", "--no-column", "-E", "^[^#]*filter="];
  const committed = await clone.git.readIfAny(["grep", ...flags, spec.baseCommit, "--", ":(glob)**/.gitattributes"]);
  const { repo, user } = await attributesOf(checkout, clone, settings);
  const words = [committed, repo, user].join("\n").replace(/^#.*/gm, "").split(/\s+/);
  return filters.find((name) => words.includes(`filter=${name}`));
}
