import { join } from "node:path";
import { cleanEnvironment, writeFiles } from "@candyland/replay";
import { Mirrors } from "../../../apps/candyland/src/services/worker/mirrors.ts";
import { Clones } from "../../../apps/candyland/src/workspace/clone/clones.ts";
import { Git } from "../../../apps/candyland/src/workspace/git/git.ts";
import { squash } from "../../../apps/candyland/src/workspace/git/publishing/publishable-commits.ts";
import { signCommits } from "../../../apps/candyland/src/workspace/git/publishing/signing.ts";
import {
  CheckoutSettings,
  checkoutSettingsOf,
} from "../../../apps/candyland/src/workspace/mirror/checkout-settings.ts";
import { withUsersIdentity } from "../../../apps/candyland/src/workspace/mirror/git-config.ts";
import { fetchLfsFiles } from "../../../apps/candyland/src/workspace/transfer/lfs-files.ts";
import { commitsMissing, packOf, tipsOf } from "../../../apps/candyland/src/workspace/transfer/packs.ts";
import { receivePack } from "../../../apps/candyland/src/workspace/transfer/receive-pack.ts";
import { openRepo } from "../workspace.ts";

/** Brings `commits` from one clone to another. Returns how many bytes that took. */
async function transfer(from, to, commits: string[], { workId = "r-1", haves = [] } = {}) {
  const wants = await commitsMissing(to, commits);
  if (wants.length === 0) return 0;
  let bytes = 0;
  const pack = await packOf(from, { wants, haves: [...haves, ...(await tipsOf(to))] });
  const counted = pack.map((chunk) => {
    bytes += chunk.length;
    return chunk;
  });
  await receivePack(to, counted, { workId, wants });
  return bytes;
}

/** Makes the commit to publish from these files, as a run does. */
export async function finalCommit({ repo, base, build }, files, message = "Add it") {
  const built = await build(files);
  if (built.kind !== "committed") return built;
  return squash(repo, { head: built.commit, parents: [base], message, branch: "work", otherMessages: async () => [] });
}

/** The mirrors and clones of a worker, with a home and an operator of its own. */
export function createWorker(world, { gitconfig = "", env: own = {} } = {}) {
  const folder = join(world.folder, "worker-machine");
  const root = join(folder, "root");
  const env = { ...cleanEnvironment(folder), CANDYLAND_HOME: root, ...own };
  writeFiles(env.HOME, { ".gitconfig": `[user]\nname = Operator\nemail = operator@example.com\n${gitconfig}` });
  const clones = new Clones(join(root, "repos"), join(root, "worktrees"));
  const mirrors = new Mirrors(join(root, "mirrors"), join(root, "files"), clones, new Git(folder, env, 60_000));

  /** Opens the user's workspace on the worker. `collect` brings a commit back. */
  async function take(users) {
    const { workId } = users.repo.context;
    const settings = CheckoutSettings.parse(JSON.parse(JSON.stringify(await checkoutSettingsOf(users.repo))));
    const { spec, clone } = await mirrors.open(users.spec, settings);
    await fetchLfsFiles(users.repo, [users.base]);
    const bytes = await transfer(users.repo.clone, clone, [users.base], { workId });
    await mirrors.prepare(spec);

    const collect = (commit) => transfer(clone, users.repo.clone, [commit], { workId, haves: [users.base] });
    async function sign(head, known) {
      await collect(head);
      const signed = await signCommits(users.repo, head, known);
      await transfer(users.repo.clone, clone, [signed], { workId });
      return signed;
    }
    const machine = { folder: root, env: withUsersIdentity(env, settings.config) };
    const context = { workId, clones, signElsewhere: settings.signs ? sign : undefined };
    return { ...openRepo(machine, spec, context), settings, bytes, collect };
  }
  return { root, env, mirrors, take };
}
