import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { cp } from "node:fs/promises";
import { dirname, join } from "node:path";
import { SKILL_FILE, type ToolSources, type UserServer } from "../config/settings/user-tools.ts";
import type { AgentContext, AgentWorkspace } from "./assignment.ts";

/** What the user provides to one agent: attachments, skills and MCP servers. With none, each part is empty. */
export interface Provided {
  /** Fields for the brief. */
  fields: object;
  /** Folders that the agent may read. */
  folders: string[];
  servers: UserServer[];
  /** Deletes the copies of the skills. */
  remove(): void;
}

/**
 * Each agent gets its own copy of the skills, so that even without a sandbox it edits no other's. The copy's place in
 * `scratchFolder` follows from the agent's `key`, so a conversation that is continued finds it again.
 */
export async function provide(
  context: AgentContext,
  { cwd, repos }: AgentWorkspace,
  { scratchFolder, key, sources }: { scratchFolder: string; key: string; sources: ToolSources },
): Promise<Provided> {
  const id = createHash("sha256").update(`${context.execution.work.id}/${key}`).digest("hex").slice(0, 12);
  const skillsFolder = join(scratchFolder, `skills-${id}`);
  const attachments = context.attachments();
  const { servers, skills } = await context.userTools(sources, repos.find(({ path }) => path === cwd)?.name);
  for (const { name, folder } of skills) await cp(folder, join(skillsFolder, name), { recursive: true });

  const listedFiles = attachments.map(({ name, path, mayBeCommitted }) => ({ name, path, mayBeCommitted }));
  const listedSkills = skills.map(({ name, description }) => ({
    name,
    description,
    path: join(skillsFolder, name, SKILL_FILE),
  }));
  const [hasAttachments, hasSkills] = [attachments.length > 0, skills.length > 0];
  return {
    fields: { ...(hasAttachments && { attachments: listedFiles }), ...(hasSkills && { skills: listedSkills }) },
    folders: [...new Set(attachments.map(({ path }) => dirname(path))), ...(hasSkills ? [skillsFolder] : [])],
    servers,
    remove: () => rmSync(skillsFolder, { recursive: true, force: true }),
  };
}
