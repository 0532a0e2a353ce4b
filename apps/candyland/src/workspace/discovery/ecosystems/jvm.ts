import { outermost, type Tree } from "../tree.ts";

export const JVM_SOURCE = /\.(java|kt|scala|groovy)$/;

/** The folders of the outermost builds. A subfolder needs tests, which the Android shell of a web app lacks. */
export const buildFolders = (tree: Tree, manifest: RegExp): string[] =>
  outermost(tree.projectFolders(manifest)).filter(
    (folder) => folder === "." || tree.at(folder).all.some((path) => /(^|\/)src\/test\//.test(path)),
  );

/** How to start a build tool: through the project's wrapper script, which needs only Java, if there is one. */
export function launcherOf(tree: Tree, tool: string, wrapper: string): { program: string; start: string } {
  const isWrapped = tree.has(wrapper) && process.platform !== "win32";
  return isWrapped ? { program: "java", start: `sh ${wrapper}` } : { program: tool, start: tool };
}
