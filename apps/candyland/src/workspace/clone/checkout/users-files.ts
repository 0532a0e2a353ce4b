import { join } from "node:path";
import { readUserFile } from "../../../config/settings/settings-file.ts";
import type { Checkout } from "./checkout.ts";
import { defaultRefsOf, type Place } from "./settings-versions.ts";

/**
 * Tells the user's own files in a checkout from those that an agent may have written. The user may have checked out an
 * agent's branch, so a file is theirs only if no commit outside the default branch has changed it.
 */
export class UsersFiles {
  constructor(
    private readonly checkout: Checkout,
    private readonly place: Pick<Place, "remote" | "defaultBranch">,
  ) {}

  /** `paths` are files or folders in the checkout. */
  async areUsers(paths: string[]): Promise<boolean> {
    const commits = ["HEAD", "--not", ...defaultRefsOf(this.place)];
    const args = ["--literal-pathspecs", "rev-list", "--max-count=1", "--ignore-missing", ...commits, "--", ...paths];
    return (await this.checkout.git.read(args)) === "";
  }

  /** The checkout's file if it is the user's, and otherwise the one on the default branch. */
  async read(file: string): Promise<string | undefined> {
    const own = readUserFile(join(this.checkout.path, file));
    if (own !== undefined && (await this.areUsers([file]))) return own;
    for (const ref of defaultRefsOf(this.place)) {
      const { code, stdout } = await this.checkout.git.tryRun(["cat-file", "blob", `${ref}:${file}`]);
      if (code === 0) return stdout;
    }
    return undefined;
  }
}
