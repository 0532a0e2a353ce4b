import { posix } from "node:path";
import { XMLParser } from "fast-xml-parser";
import { z } from "zod";
import { nearestFolder } from "../../clone/root.ts";
import { type Ecosystem, test } from "../ecosystem.ts";
import type { Tree } from "../tree.ts";
import { buildFolders, JVM_SOURCE, launcherOf } from "./jvm.ts";

const MANIFEST = /^pom\.xml$/;

const xml = new XMLParser({ isArray: (name) => name === "module", parseTagValue: false, processEntities: false });
const Modules = z.object({ modules: z.object({ module: z.array(z.string()) }) });
const Pom = z.object({ project: Modules.optional().catch(undefined) });

/** The folders that a build in the root reaches. The modules of profiles are left out, since they may be inactive. */
async function modulesOf(tree: Tree): Promise<Set<string>> {
  const folders = new Set(["."]);
  for (const folder of folders) {
    const { project } = await tree.at(folder).parse("pom.xml", (text) => xml.parse(text), Pom);
    for (const path of project?.modules.module ?? [])
      folders.add(posix.join(folder, path).replace(/\/(pom\.xml)?$/, ""));
  }
  return folders;
}

export const maven: Ecosystem = {
  manifests: [],
  source: JVM_SOURCE,
  testCommand: /^(mvn|(sh |\.\/)mvnw) (.* )?(test|verify)( |$)/,
  async projects(tree) {
    return buildFolders(tree, MANIFEST).map((folder) => {
      const { program, start } = launcherOf(tree.at(folder), "mvn", "mvnw");
      return { folder, program, setup: [], checks: [test(`${start} --batch-mode test`)] };
    });
  },
  async covered(tree, sources) {
    const [all, built] = [new Set(tree.foldersWith(MANIFEST)), await modulesOf(tree)];
    return sources.filter((file) => built.has(nearestFolder(file, all) ?? "."));
  },
};
