/** A hold on a running child's whole tree. */
export interface Grip {
  /** Resolves once the tree is gone. */
  end(): Promise<unknown>;
  /** Lets go. Whatever still runs lives on. */
  release(): void;
}
