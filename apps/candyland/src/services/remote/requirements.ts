import { existsSync } from "node:fs";
import type { Env } from "@candyland/process";
import { z } from "zod";
import { anyNameOf, isSessionVariable, namesFiles } from "../../config/environment/variable-kinds.ts";
import { secretsOf } from "../../config/secrets/variables.ts";
import { namedCommands, usersSettings } from "../../config/settings/repo-commands.ts";
import { PathInRepo } from "../../config/settings/repo-settings.ts";
import type { WorkSpec } from "../../config/settings/spec.ts";
import { payersOf } from "../../lineage.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import type { ClonedRepo } from "../../workspace/clone/cloned-repo.ts";
import { filesToCopy, requestedFiles } from "../../workspace/setup/copied-files.ts";
import { commandsToRun, programOf } from "../launch/repo/programs.ts";
import { openRepos, type RepoNeeds } from "../open-repos.ts";

/** A copied folder may hold thousands, and a worker that has the first of them has been given the folder. */
const MOST_FILES = 100;

/** The only variables whose values go to a worker. They change what tests do, and say nothing of a machine. */
const Switch = z.enum(["CI", "TZ", "NODE_ENV", "RAILS_ENV", "RACK_ENV", "MIX_ENV"]);
const SwitchValue = z.string().regex(/^[\w+,:/-]{0,64}$/);

/** Every machine has its own values for these. */
const machineNames = anyNameOf(`
  PATH HOME USER LOGNAME USERNAME HOSTNAME SHELL LANG LANGUAGE LC_* TMPDIR TMP TEMP EDITOR VISUAL *PAGER BROWSER XDG_*
  CANDYLAND_* DETRITUS_* GIT_* *_PROXY NO_COLOR FORCE_COLOR
`);

/** The user's logins to a forge or a model. A worker publishes nothing, and its agents have their own. */
const loginNames = anyNameOf(`
  (GH|GITHUB|GITLAB|GLAB|GL)_* OAUTH_TOKEN CI_JOB_TOKEN ANTHROPIC_* CLAUDE_* OPENAI_* AZURE_OPENAI_* CODEX_* OPENCODE_*
  AWS_BEARER_TOKEN_BEDROCK (GEMINI|GOOGLE_GENERATIVE_AI|OPENROUTER|XAI|GROQ|MISTRAL|DEEPSEEK)_API_KEY
`);

/** CI files name the secrets of releases, which no run needs. */
const NOT_IN_CI_FILES = [":(exclude).github", ":(exclude).gitlab-ci.yml"];

/** What a run needs of a worker, beyond what its spec says. It holds no secret's value. */
export const Requirements = z.object({
  /** The names of the secret variables without which the run would fail. */
  secrets: z.array(z.string()),
  /** The names of other variables of the launch that might matter. */
  variables: z.array(z.string()),
  switches: z.partialRecord(Switch, SwitchValue),
  /** The untracked files that worktrees get. Those that the user did not ask for are settings of tools. */
  files: z.array(z.object({ repo: z.string(), path: PathInRepo, isRequested: z.boolean() })),
  programs: z.array(z.object({ repo: z.string(), program: z.string(), command: z.string() })),
  hasCostCap: z.boolean(),
});
export type Requirements = z.infer<typeof Requirements>;

export async function requirementsOf(deps: RepoNeeds, run: WorkRow): Promise<Requirements> {
  const { store } = deps;
  const { spec, env, repos } = openRepos(deps, run);
  const rows = store.repos.ofWork(run.id);
  const started = repos.map((repo): Started => {
    const { baseCommit, checks } = rows.find(({ name }) => name === repo.name) ?? repo.spec;
    return { repo, baseCommit, checks };
  });
  const texts = [
    spec.instruction,
    ...store.told.of(run).map(({ text }) => text),
    ...spec.demandedChecks,
    ...started.flatMap(({ repo, checks }) => [...repo.spec.setup, ...checks]),
  ];
  const [variables, files, programs] = await Promise.all([
    variablesOf(env, texts, started),
    Promise.all(repos.map(filesOf)),
    // A run that only reports sets nothing up.
    Promise.all(run.autonomyLevel === "L1" ? [] : started.map((one) => programsOf(spec, one))),
  ]);
  return {
    ...variables,
    switches: Object.fromEntries(Object.entries(env).filter(isSwitch)),
    files: files.flat(),
    programs: programs.flat(),
    hasCostCap: payersOf(run).some((id) => store.work.get(id).costCap !== null),
  };
}

/** A repo with the base and the checks that the run has now. */
interface Started {
  repo: ClonedRepo;
  baseCommit: string;
  checks: string[];
}

const isSwitch = ([name, value]: [string, string]) =>
  Switch.safeParse(name).success && SwitchValue.safeParse(value).success;

async function variablesOf(env: Env, texts: string[], repos: Started[]) {
  const mayMatter = ([name, value]: [string, string]) =>
    /^\w+$/.test(name) && value !== "" && !namesFiles(value) && !isSessionVariable(name) && !machineNames.test(name);
  const names = Object.entries(env)
    .filter((variable) => mayMatter(variable) && !isSwitch(variable))
    .map(([name]) => name)
    .sort();
  const inRepos = await Promise.all(repos.map((repo) => namesIn(repo, names)));
  const mentioned = new Set([...texts.flatMap((text) => text.split(/\W+/)), ...inRepos.flat()]);
  const secretNames = new Set(secretsOf(env).map(({ name }) => name));
  const isSecret = (name: string) => secretNames.has(name) && !loginNames.test(name);
  return {
    secrets: names.filter((name) => isSecret(name) && mentioned.has(name)),
    variables: names.filter((name) => isSecret(name) !== mentioned.has(name)),
  };
}

/** Those of `names` that the repo's files hold as words. */
async function namesIn({ repo: { clone }, baseCommit }: Started, names: string[]): Promise<string[]> {
  if (names.length === 0) return [];
  const options = ["-I", "-h", "-o", "-w", "-F", "--no-color", "--no-line-number", "--no-column", "-f", "-"];
  const search = ["grep", ...options, "--no-recurse-submodules", baseCommit, "--", ...NOT_IN_CI_FILES];
  const found = await clone.cached(`variables ${names.join(" ")}`, [baseCommit], async () => {
    const { stdout } = await clone.git.tryRun(search, { input: names.join("\n") });
    return [...new Set(stdout.split("\n"))].join("\n");
  });
  return found.split("\n");
}

async function filesOf({ name, checkout, spec }: ClonedRepo): Promise<Requirements["files"]> {
  // A checkout that is gone blocks the work as soon as it is needed.
  if (!existsSync(spec.path)) return [];
  const { copy } = spec.settings;
  const [files, requested] = await Promise.all([filesToCopy(checkout, copy), requestedFiles(checkout, copy)]);
  const depthOf = (path: string) => path.split("/").length;
  const first = files.toSorted((a, b) => depthOf(a) - depthOf(b)).slice(0, MOST_FILES);
  return first.map((path) => ({ repo: name, path, isRequested: requested.includes(path) }));
}

async function programsOf({ verify }: WorkSpec, { repo, baseCommit, checks }: Started) {
  const named = namedCommands(verify, usersSettings(repo.spec));
  const commands = await commandsToRun(await repo.clone.rootAt(baseCommit), named, { ...repo.spec, checks });
  return commands.flatMap((command) => {
    const program = programOf(command);
    return program ? { repo: repo.name, program, command } : [];
  });
}
