import type { Root } from "../clone/root.ts";
import { discoverSetup as discoverSetupOfRoot } from "../discovery/discover.ts";

export { discoverChecks, manifests } from "../discovery/discover.ts";

/** These tools keep a virtualenv outside the project, and find it again by the project's path. */
export const installsElsewhere = (command: string): boolean => /\b(poetry|pipenv|hatch)\b/.test(command);

export const discoverSetup = (root: Omit<Root, "paths">): Promise<string[]> =>
  discoverSetupOfRoot({ paths: async () => root.files, ...root });
