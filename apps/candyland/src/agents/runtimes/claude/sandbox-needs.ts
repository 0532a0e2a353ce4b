import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Env } from "@candyland/process";
import type { Needs } from "../../../sandbox/worktree-sandbox.ts";

const LONGEST_NAME = 200;

/** The folder of the user's own claude. */
export const userFolderOf = (env: Env): string => env.CLAUDE_CONFIG_DIR || join(env.HOME ?? "", ".claude");

/** The name of the folder in which claude keeps the conversations that began in `cwd`. */
export function projectName(cwd: string): string {
  const name = cwd.replace(/[^a-zA-Z0-9]/g, "-");
  if (name.length <= LONGEST_NAME) return name;
  const hash = cwd.split("").reduce((sum, unit) => (sum * 31 + unit.charCodeAt(0)) | 0, 0);
  return `${name.slice(0, LONGEST_NAME)}-${Math.abs(hash).toString(36)}`;
}

/** The logins of the clouds through which claude can reach a model. It may be told to in its settings too. */
function cloudLogins(env: Env, settingsFile: string): { read: string[]; write: string[] } {
  const settings = existsSync(settingsFile) ? readFileSync(settingsFile, "utf8") : "";
  const uses = (cloud: string) =>
    Boolean(env[`CLAUDE_CODE_USE_${cloud}`]) || settings.includes(`CLAUDE_CODE_USE_${cloud}`);
  const inHome = (path: string) => join(env.HOME ?? "", path);
  const named = (...names: string[]) => names.flatMap((name) => env[name]?.split(delimiter) ?? []);
  return {
    read: [
      uses("BEDROCK") ? [inHome(".aws"), ...named("AWS_SHARED_CREDENTIALS_FILE", "AWS_WEB_IDENTITY_TOKEN_FILE")] : [],
      uses("VERTEX") ? [inHome(".config/gcloud"), ...named("CLOUDSDK_CONFIG", "GOOGLE_APPLICATION_CREDENTIALS")] : [],
      uses("FOUNDRY") ? [inHome(".azure"), ...named("AZURE_CONFIG_DIR")] : [],
    ].flat(),
    write: uses("BEDROCK") ? [inHome(".aws/sso/cache")] : [],
  };
}

/**
 * claude reads its settings and its login, and writes only its conversation. The rest of its folder holds hooks, skills
 * and shell snapshots that the user's own claude would run, and the user's other conversations.
 */
export function sandboxNeeds(env: Env, cwd: string, sessionId: string | undefined): Needs {
  const folder = userFolderOf(env);
  const projects = join(folder, "projects");
  const own = join(projects, projectName(realpathSync.native(cwd).normalize()));
  mkdirSync(own, { recursive: true, mode: 0o700 });
  // A conversation that is continued in another worktree stays in the folder where it began.
  const earlier = sessionId
    ? readdirSync(projects).filter((name) => existsSync(join(projects, name, `${sessionId}.jsonl`)))
    : [];
  const cloud = cloudLogins(env, join(folder, "settings.json"));
  return {
    read: [folder, join(env.HOME ?? "", ".claude.json"), ...cloud.read],
    hidden: [projects],
    write: [own, ...earlier.map((name) => join(projects, name)), ...cloud.write],
  };
}
