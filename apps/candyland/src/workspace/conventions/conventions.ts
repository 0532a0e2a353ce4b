import { posix } from "node:path";
import type { Conventions } from "../../config/settings/conventions.ts";
import type { Clone } from "../clone/clone.ts";
import { configuredStyle } from "./configured-style.ts";
import { exampleSubjects, recentMessages, styleOfHistory } from "./history.ts";

const GUIDE_FOLDERS = [".github", ".", "docs", "doc", ".gitlab"];
const GUIDE_NAME = /^contributing(\.(md|markdown|rst|txt|adoc))?$/i;
const AGENT_GUIDES = ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md"];

/** Where a forge looks for the template of a pull request. */
interface TemplatePlaces {
  templateFiles: string[];
  templateFolders: string[];
}

/** Reads a repo's conventions at `commit`. Its configuration comes before its history. */
export async function readConventions(clone: Clone, commit: string, places?: TemplatePlaces): Promise<Conventions> {
  const root = await clone.rootAt(commit);
  const [paths, configured, messages] = await Promise.all([
    root.paths(),
    configuredStyle(root),
    recentMessages(clone, commit),
  ]);
  return {
    ...styleOfHistory(messages),
    ...configured,
    recentSubjects: exampleSubjects(messages),
    prTemplate: places && templateAmong(paths, places),
    contributing: guideAmong(paths),
    agentGuides: AGENT_GUIDES.filter((guide) => paths.includes(guide)),
  };
}

/** The forge's default template, or else the only one on offer. To choose among several would be a guess. */
function templateAmong(paths: string[], { templateFiles, templateFolders }: TemplatePlaces): string | undefined {
  const isSame = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();
  const [standard] = templateFiles.flatMap((file) => paths.filter((path) => isSame(path, file)));
  const offered = paths.filter(
    (path) =>
      /\.md$/i.test(path) && templateFolders.some((folder) => isSame(posix.dirname(path), posix.join(folder, "."))),
  );
  return standard ?? (offered.length === 1 ? offered[0] : undefined);
}

function guideAmong(paths: string[]): string | undefined {
  const guides = paths.filter((path) => GUIDE_NAME.test(posix.basename(path)));
  return GUIDE_FOLDERS.flatMap((folder) => guides.filter((path) => posix.dirname(path) === folder))[0];
}
