import { posix } from "node:path";
import { type Ecosystem, test } from "../ecosystem.ts";
import { outside } from "../tree.ts";
import { buildFolders, JVM_SOURCE, launcherOf } from "./jvm.ts";

const MANIFEST = /^(settings|build)\.gradle(\.kts)?$/;

export const gradle: Ecosystem = {
  manifests: [],
  source: JVM_SOURCE,
  testCommand: /^(gradle|(sh |\.\/)gradlew) (.* )?test( |$)/,
  async projects(tree) {
    // Where both tools can build a project, Maven's run is enough.
    const folders = buildFolders(tree, MANIFEST).filter((folder) => !tree.at(folder).has("pom.xml"));
    return folders.map((folder) => {
      const { program, start } = launcherOf(tree.at(folder), "gradle", "gradlew");
      // Gradle 8 passes if it finds no test among the sources, and says so only in a warning.
      return {
        folder,
        program,
        setup: [],
        checks: [test(`${start} --no-daemon --console=plain --warning-mode=all test`)],
      };
    });
  },
  /** The settings are a program, so a subproject counts if they name it or the run shows one of its tasks. */
  async covered(tree, sources, { output }) {
    const settings = (await tree.read("settings.gradle.kts")) ?? (await tree.read("settings.gradle")) ?? "";
    const included = settings.replace(/\/\/.*|\/\*[\s\S]*?\*\/|includeBuild.*/g, "");
    const names = new Set([...included.split(/["':/]/), ...(output.match(/(?<=^> Task \S*:)[^:\s]+(?=:)/gm) ?? [])]);
    const leftOut = tree.foldersWith(MANIFEST).filter((folder) => !names.has(posix.basename(folder)));
    return outside(leftOut, sources);
  },
};
