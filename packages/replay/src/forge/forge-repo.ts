import { BareRepo } from "../bare-repo.ts";

/** A repository on any forge. */
export abstract class ForgeRepo extends BareRepo {
  abstract readonly host: string;
  abstract readonly fullName: string;

  abstract isVisibleTo(login?: string): boolean;
  abstract takesPushesFrom(login?: string): boolean;

  get webUrl(): string {
    return `http://${this.host}/${this.fullName}`;
  }

  get url(): string {
    return `${this.webUrl}.git`;
  }

  /** The tree that the merge gives; nothing if it has conflicts. */
  mergedTree(base: string, head: string): Promise<string | undefined> {
    return this.git("merge-tree", "--write-tree", base, head).catch(() => undefined);
  }
}
