import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { bytes, limits } from "@candyland/contracts";
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import { isInside, realPathOf } from "../../config/paths.ts";
import type { Redactor } from "../../config/secrets/redactor.ts";
import { foundInServer } from "../../config/secrets/variables.ts";
import { REPO_SETTINGS_FILE } from "../../config/settings/repo-settings.ts";
import { badSetting, readUserFile } from "../../config/settings/settings-file.ts";
import type { RepoSpec } from "../../config/settings/spec.ts";
import {
  OWN_SERVERS,
  SKILL_FILE,
  type Skill,
  type ToolSources,
  type UserServer,
  type UserTools,
} from "../../config/settings/user-tools.ts";
import { Blocked, Refusal } from "../../errors.ts";
import { headline, listOf } from "../../text/strings.ts";
import { Checkout } from "../../workspace/clone/checkout/checkout.ts";
import { UsersFiles } from "../../workspace/clone/checkout/users-files.ts";
import { foldersIn, sizeOf } from "../../workspace/files/folders.ts";
import type { Git } from "../../workspace/git/git.ts";

const MOST_NAMES = 100;
const DESCRIPTION_CHARACTERS = 1536;

/**
 * Finds the servers and skills that the repos' settings name, and teaches `redactor` the servers' secrets. They are read
 * from the user's own files for each agent, and never from a worktree or the store.
 */
export class UserToolFinder {
  constructor(
    private readonly sources: ToolSources,
    private readonly git: Git,
    private readonly redactor: Redactor,
  ) {}

  /** Refuses a name that does not exist. Where repos use one name, the first repo's counts. */
  async find(repos: RepoSpec[]): Promise<UserTools> {
    const servers: UserServer[] = [];
    const skills: Skill[] = [];
    for (const repo of repos) {
      const files = new UsersFiles(new Checkout(repo.path, this.git), repo);
      servers.push(...(await this.#servers(repo, files)));
      for (const name of repo.settings.skills) skills.push(await this.#skill(name, repo, files));
    }
    return { servers: firstOfEachName(servers), skills: firstOfEachName(skills) };
  }

  /** For work that has begun, which a fault blocks. The tools of the repo that the agent is in come first. */
  async findForAgent(repos: RepoSpec[], ownRepo: string | undefined): Promise<UserTools> {
    const ordered = repos.toSorted((a, b) => Number(b.name === ownRepo) - Number(a.name === ownRepo));
    return this.find(ordered).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      throw new Blocked(error.code, `${error.message}\nCorrect that, or take the name out, then resume.`);
    });
  }

  async #servers(repo: RepoSpec, files: UsersFiles): Promise<UserServer[]> {
    const { mcpServers: names } = repo.settings;
    if (names.length === 0) return [];
    const { repoServersFile } = this.sources;
    const known = this.sources.servers(this.git.env, repo.path, await files.read(repoServersFile));
    const own = Object.values(OWN_SERVERS);
    for (const name of own) known.delete(name);

    const servers: UserServer[] = [];
    for (const name of names) {
      if (own.includes(name)) throw refusal(repo, `${name} is the name of a server that every agent has already.`);
      const server = known.get(name)?.();
      if (!server) {
        const hint = (await files.areUsers([repoServersFile])) ? "" : ` ${changedOnBranch(repoServersFile, repo)}`;
        throw refusal(repo, `there is no MCP server named ${name}. ${existing([...known.keys()])}${hint}`);
      }
      this.redactor.learnFound(foundInServer(server));
      servers.push(await withCheckoutFiles(server, repo, files));
    }
    return servers;
  }

  async #skill(name: string, repo: RepoSpec, files: UsersFiles): Promise<Skill> {
    const known = this.sources
      .skillFolders(this.git.env, repo.path)
      .flatMap((parent) => foldersIn(parent).map((name) => ({ name, path: join(parent, name) })))
      .filter(({ path }) => existsSync(join(path, SKILL_FILE)));
    const path = known.find((skill) => skill.name === name)?.path;
    if (!path) throw refusal(repo, `there is no skill named ${name}. ${existing(known.map(({ name }) => name))}`);

    const folder = realPathOf(path) ?? path;
    const inCheckout = [path, folder].filter((place) => isInside(place, repo.path));
    if (inCheckout.length > 0 && !(await files.areUsers(inCheckout)))
      throw refusal(repo, changedOnBranch(`the skill ${name}`, repo));
    const size = await sizeOf(folder);
    if (size > limits.skillBytes)
      throw refusal(repo, `the skill ${name} has ${bytes(size)}, and the limit is ${bytes(limits.skillBytes)}.`);
    return { name, folder, description: descriptionIn(readUserFile(join(folder, SKILL_FILE)) ?? "") };
  }
}

const refusal = ({ name }: RepoSpec, fault: string) => badSetting(`${REPO_SETTINGS_FILE} of ${name}`, fault);

const existing = (names: string[]) =>
  names.length === 0 ? "None exists." : `These exist: ${listOf([...new Set(names)].sort(), MOST_NAMES)}.`;

const changedOnBranch = (what: string, { defaultBranch = "the default branch" }: RepoSpec) =>
  `Your checkout's branch changes ${what}, which an agent could have committed. That counts once it is on ${defaultBranch}.`;

const firstOfEachName = <Tool extends { name: string }>(tools: Tool[]): Tool[] =>
  tools.filter(({ name }, n) => tools.findIndex((other) => other.name === name) === n);

/** A server starts in the agent's worktree, where a script that it names may be missing, or an agent's version. */
async function withCheckoutFiles(server: UserServer, repo: RepoSpec, files: UsersFiles): Promise<UserServer> {
  const fromCheckout = async (word: string) => {
    const file = resolve(repo.path, word);
    if (!realPathOf(file) || !statSync(file).isFile()) return word;
    if (!isInside(file, repo.path) || (await files.areUsers([file]))) return file;
    throw refusal(repo, changedOnBranch(`${word}, a file of the MCP server ${server.name}`, repo));
  };
  const { command, args } = server;
  const isPath = command !== undefined && /[\\/]/.test(command);
  return {
    ...server,
    command: isPath ? await fromCheckout(command) : command,
    args: await Promise.all(args.map(fromCheckout)),
  };
}

/** A skill's front matter is optional, and often is not valid YAML. */
function descriptionIn(skill: string): string {
  const [, head = "", body = skill] = skill.match(/^---\s*\n(.*?)\n---\s*\n(.*)/s) ?? [];
  try {
    const { description } = z.object({ description: z.string() }).parse(parseYaml(head, { logLevel: "error" }));
    return description.trim().slice(0, DESCRIPTION_CHARACTERS);
  } catch {
    return headline(head.match(/^description:(.+)/m)?.[1] ?? body, DESCRIPTION_CHARACTERS);
  }
}
