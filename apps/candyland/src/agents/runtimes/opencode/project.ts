import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { parse } from "jsonc-parser/lib/esm/main.js";
import { z } from "zod";
import { readUserFile } from "../../../config/settings/settings-file.ts";
import type { AgentLaunch } from "../../runtime.ts";
import { PROJECT_FILES } from "./user-config.ts";

const PLUGIN_FOLDERS = [".opencode/plugin", ".opencode/plugins"];

const Plugins = z.array(z.unknown()).min(1);
const NamesPlugins = z.union([z.object({ plugin: Plugins }), z.object({ plugins: Plugins })]);

type Project = Pick<AgentLaunch, "cwd" | "isUnedited">;

/** Settings can name another model's address, so a coder's edit of them could answer for its reviewer. */
export async function uneditedSettings({ cwd, isUnedited }: Project): Promise<string[]> {
  const areUnedited = await Promise.all(PROJECT_FILES.map(isUnedited));
  return PROJECT_FILES.filter((_, index) => areUnedited[index]).map((file) => join(cwd, file));
}

/**
 * The plugins that an agent has edited, and the edited settings that name any. OpenCode runs a project's plugins in its
 * own process, even with its switches against plugins and project settings on.
 */
export async function editedPlugins({ cwd, isUnedited }: Project): Promise<string[]> {
  const edited: string[] = [];
  for (const folder of PLUGIN_FOLDERS) {
    const names = await readdir(join(cwd, folder)).catch(() => []);
    const files = names.filter((name) => /\.[jt]s$/.test(name)).map((name) => `${folder}/${name}`);
    for (const file of files) if (!(await isUnedited(file))) edited.push(file);
  }
  for (const file of PROJECT_FILES) {
    const settings = parse(readUserFile(join(cwd, file)) ?? "");
    if (NamesPlugins.safeParse(settings).success && !(await isUnedited(file))) edited.push(file);
  }
  return edited;
}
