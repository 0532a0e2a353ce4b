import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram, run } from "@candyland/process";
import { readRegularFile } from "../../files/regular-file.ts";
import { replaceFile } from "../../files/replace-file.ts";
import type { Git } from "../../git/git.ts";
import { statePathOf } from "../../worktrees/state-folder.ts";

const DOCKER_TIMEOUT_MS = 60_000;

const nameFileOf = (gitFolder: string) => statePathOf(gitFolder, "composeProject");

function storedProject(gitFolder: string): string | undefined {
  const file = nameFileOf(gitFolder);
  return existsSync(file) ? readFileSync(file, "utf8").match(/^candyland-[\da-f]{12}$/)?.[0] : undefined;
}

/**
 * The name of the worktree's Docker Compose project. The default is the folder's name, which the user's own project
 * also has. A reused worktree gets a new name, since Compose would otherwise use an image or a volume from an earlier
 * commit.
 */
export function composeProjectOf(gitFolder: string): string {
  const stored = storedProject(gitFolder);
  if (stored) return stored;
  const project = `candyland-${randomBytes(6).toString("hex")}`;
  replaceFile(nameFileOf(gitFolder), project);
  return project;
}

export async function usesCompose(git: Git): Promise<boolean> {
  if (!findProgram("docker", git.env)) return false;
  const { stdout } = await git.tryRun(["ls-files", "--", ":(glob)**/*compose*.y*ml"]);
  return stdout !== "";
}

/** Up to version 3, which is its eighth byte, an index spells out each path. */
function mayListComposeFile(index: string): boolean {
  const bytes = readRegularFile(index)?.bytes;
  return bytes !== undefined && ((bytes[7] ?? 0) > 3 || bytes.includes("compose"));
}

/**
 * Removes what the worktree's project left in Docker, so that its ports are free. `docker compose down` is not used,
 * because it also removes volumes with a fixed name, which the user's project shares.
 */
export async function removeComposeProject(git: Git, gitFolder: string): Promise<void> {
  const project = storedProject(gitFolder);
  const index = join(gitFolder, "index");
  if (!project || !mayListComposeFile(index)) return;
  // This git runs outside the sandbox, so it reads only the worktree's index, and none of its settings.
  if (!(await usesCompose(git.in(git.cwd, { GIT_INDEX_FILE: index })))) return;
  const docker = async (...args: string[]) => {
    const { code, stdout } = await run("docker", args, { cwd: git.cwd, env: git.env, timeoutMs: DOCKER_TIMEOUT_MS });
    return code === 0 ? stdout.split(/\s+/).filter(Boolean) : undefined;
  };
  const label = `--filter=label=com.docker.compose.project=${project}`;

  const containers = await docker("container", "ls", "--all", "--quiet", label);
  // If the Docker engine is not running, there is nothing to remove.
  if (!containers) return;
  if (containers.length > 0) await docker("container", "rm", "--force", "--volumes", ...containers);
  const listings = {
    network: [label, "--format={{.Name}}"],
    volume: [label, "--format={{.Name}}"],
    image: [`--filter=reference=${project}*`, "--format={{.Repository}}:{{.Tag}}"],
  };
  for (const [kind, options] of Object.entries(listings)) {
    const own = (await docker(kind, "ls", ...options))?.filter((name) => name.startsWith(project)) ?? [];
    if (own.length > 0) await docker(kind, "rm", ...own);
  }
}
