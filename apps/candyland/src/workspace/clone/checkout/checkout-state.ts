import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { realPathOf } from "../../../config/paths.ts";
import { Refusal } from "../../../errors.ts";
import type { Setting } from "../../git/config.ts";
import { hasIdentity, SET_IDENTITY } from "../../git/identity.ts";
import type { Checkout } from "./checkout.ts";
import { type CheckoutRefs, readCheckoutRefs } from "./checkout-refs.ts";

/** A checkout's settings and refs at one moment, from which a launch answers its many questions. */
export class CheckoutState {
  private constructor(
    readonly checkout: Checkout,
    readonly settings: Setting[],
    readonly refs: CheckoutRefs,
  ) {}

  static async read(checkout: Checkout): Promise<CheckoutState> {
    const [settings, refs] = await Promise.all([checkout.git.settings(), readCheckoutRefs(checkout.git)]);
    return new CheckoutState(checkout, settings, refs);
  }

  /** The value in force. git lists a key's section and its last part in lower case. */
  setting(key: string): string | undefined {
    return this.settings.findLast((setting) => setting.key === key)?.value;
  }

  hasSettingLike(pattern: RegExp): boolean {
    return this.settings.some(({ key }) => pattern.test(key));
  }

  async requireIdentity(): Promise<void> {
    const { git, path } = this.checkout;
    if (this.#hasPlainIdentity() || (await hasIdentity(git))) return;
    throw new Refusal("no-git-identity", `git has no identity to commit with in ${path}. Run: ${SET_IDENTITY}`);
  }

  /** Whether `user.name` and `user.email` are set, and nothing overrides them. */
  #hasPlainIdentity(): boolean {
    const isOverridden =
      this.hasSettingLike(/^(author|committer)\./) ||
      Object.keys(this.checkout.git.env).some((name) => /^GIT_(AUTHOR|COMMITTER)_/i.test(name));
    return !isOverridden && ["user.name", "user.email"].every((key) => /\p{L}/u.test(this.setting(key) ?? ""));
  }

  /** The remote that work is fetched from and pushed to. */
  async chooseRemote(wanted: string | undefined): Promise<string | null> {
    const { git, path } = this.checkout;
    const remotes = [
      ...new Set(this.settings.flatMap(({ key }) => key.match(/^remote\.(.+)\.\w+$/)?.[1] ?? [])),
    ].sort();
    if (wanted !== undefined && !remotes.includes(wanted)) {
      throw new Refusal("bad-setting", `remote: ${path} has no remote named ${wanted}.`);
    }
    if (wanted !== undefined || remotes.length < 2) return wanted ?? remotes[0] ?? null;
    const branch = await git.readIfAny(["branch", "--show-current"]);
    const preferred = [this.setting("remote.pushdefault"), "origin", this.setting(`branch.${branch}.remote`)];
    return preferred.find((name) => name !== undefined && remotes.includes(name)) ?? remotes[0] ?? null;
  }

  /** The URLs that a push to `remote` goes to, both after git's rewriting and as the user wrote them. */
  async pushUrls(remote: string): Promise<string[]> {
    const rewritten = await this.checkout.git.readIfAny(
      ["remote", "get-url", "--push", "--", remote],
      /No such remote/,
    );
    const written = this.setting(`remote.${remote}.pushurl`) ?? this.setting(`remote.${remote}.url`);
    return [...new Set([rewritten, written].filter((url) => url !== undefined))];
  }

  /** Where these entries of the git folder are. Only git knows that for a linked worktree, or for hooks that were moved. */
  async gitPaths(names: string[]): Promise<string[]> {
    const { git, path } = this.checkout;
    const folder = join(path, ".git");
    const isUsual =
      lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() &&
      !existsSync(join(folder, "commondir")) &&
      this.setting("core.hookspath") === undefined;
    if (isUsual) return names.map((name) => realPathOf(join(folder, name)) ?? join(folder, name));
    const flags = names.flatMap((name) => ["--git-path", name]);
    return (await git.read(["rev-parse", "--path-format=absolute", ...flags])).split("\n");
  }
}
