import { delimiter } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { explainIssues, ModelName, Role, RuntimeChoice, RuntimeName } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { z } from "zod";
import { OpenedPath, ProofSetting } from "./repo-settings.ts";
import { choosesAnything, withChoice } from "./runtime-choice.ts";
import { badSetting, parseSettingsFile, readUserFile } from "./settings-file.ts";

export const LOOPBACK = "127.0.0.1";
export const DEFAULT_PORT = 8888;
export const DEFAULT_RUNTIME = "claude";

const MINUTE = 60_000;

export const wholeNumber = (least: number, most = Number.MAX_SAFE_INTEGER) =>
  z.preprocess(
    (value) => (typeof value === "string" && /^\s*\d+\s*$/.test(value) ? Number(value) : value),
    z.int("must be a whole number").min(least, `must be at least ${least}`).max(most, `must be at most ${most}`),
  );

export const Port = wholeNumber(0, 65_535);

const PathList = z.preprocess(
  (value) => (typeof value === "string" ? value.split(delimiter).filter(Boolean) : value),
  z.array(OpenedPath.regex(/^([~/]|[A-Za-z]:)/, "must be an absolute path, or start with ~/")),
);

const sandbox = {
  sandbox: z.enum(["on", "off"], { error: "must be on or off" }).default("on"),
  sandboxWrite: PathList.default([]),
  sandboxRead: PathList.default([]),
};

/** Each of these is `CANDYLAND_<UPPER_SNAKE_CASE>` in the environment. */
const general = {
  ...sandbox,
  port: Port.optional(),
  concurrency: wholeNumber(1).default(4),
  claude: z.string().min(1).default("claude"),
  codex: z.string().min(1).default("codex"),
  opencode: z.string().min(1).default("opencode"),
  gh: z.string().min(1).default("gh"),
  glab: z.string().min(1).default("glab"),
  prSpend: z.enum(["on", "off"], { error: "must be on or off" }).default("off"),
  keepAwake: z.enum(["on", "off"], { error: "must be on or off" }).default("on"),
  fallbackRuntime: RuntimeName.optional(),
  fallbackModel: ModelName.optional(),
  maxTurns: wholeNumber(1).default(50),
  runTokenCap: wholeNumber(1).default(3_000_000),
  questTokenCap: wholeNumber(1).default(15_000_000),
  campaignTokenCap: wholeNumber(1).default(30_000_000),
  /** Used only for the cost estimate. */
  tokensPerMinute: wholeNumber(1).default(10_000),
  agentStallMs: wholeNumber(1).default(15 * MINUTE),
  agentTimeoutMs: wholeNumber(1).default(45 * MINUTE),
  checkTimeoutMs: wholeNumber(1).default(20 * MINUTE),
  gitTimeoutMs: wholeNumber(1).default(10 * MINUTE),
  agentAttempts: wholeNumber(1).default(3),
  replanAttempts: wholeNumber(0).default(2),
  reviewRounds: wholeNumber(1).default(4),
  remediationRounds: wholeNumber(0).default(2),
  /** If it is set nowhere, proof is required. */
  proof: ProofSetting.optional(),
  prPollMs: wholeNumber(1).default(MINUTE),
  /** How long a worker may be silent before another gets its run. */
  workerTimeoutMs: wholeNumber(1000).default(30_000),
  backoffMs: wholeNumber(1).default(MINUTE),
};

/** Each of these is `CANDYLAND_<UPPER_SNAKE_CASE>` for all roles, and `CANDYLAND_<ROLE>_<UPPER_SNAKE_CASE>` for one. */
const chosen = { runtime: RuntimeName.optional(), model: ModelName.optional() };
const turns = { maxTurns: wholeNumber(1).optional() };

/** A program that speaks ACP, with its arguments. */
const AcpAgent = z.strictObject({ acp: z.tuple([z.string().min(1, "must name a program")], z.string()) });

/** Dollars for a million tokens. */
const Rate = z.strictObject({ input: z.number().min(0), output: z.number().min(0) });
export type Rate = z.infer<typeof Rate>;

/** The user's own price for a model. */
export const configuredRate = (model: string, rates: Record<string, Rate>): Rate | undefined =>
  Object.entries(rates).find(([part]) => model.includes(part))?.[1];

const REMOVED_ROLES = ["triager", "mapper", "review-router"];

/** Stored work and a user's `config.json` may have settings for roles that no longer exist. */
export const withoutRemovedRoles = (roles: unknown): unknown =>
  roles instanceof Object && !Array.isArray(roles)
    ? Object.fromEntries(Object.entries(roles).filter(([role]) => !REMOVED_ROLES.includes(role)))
    : roles;

export const Settings = z.strictObject({
  ...general,
  ...chosen,
  runtime: RuntimeName.default(DEFAULT_RUNTIME),
  roles: z.preprocess(withoutRemovedRoles, z.partialRecord(Role, z.strictObject({ ...chosen, ...turns }))).default({}),
  runtimes: z.record(RuntimeName, AcpAgent).default({}),
  /** Keyed by a part of the model's name. */
  rates: z.record(z.string(), Rate).default({}),
});
export type Settings = z.infer<typeof Settings>;

/**
 * Each of these is `CANDYLAND_NOTIFY_<UPPER_SNAKE_CASE>`. A webhook's URL is a secret, so they are never stored with
 * work.
 */
const notify = {
  desktop: z.union([z.boolean(), z.stringbool()], { error: "must be true or false" }).default(true),
  webhook: z.url({ protocol: /^https?$/, error: "must be an http or https URL" }).optional(),
};
const NotifySettings = z.strictObject(notify);
type NotifySettings = z.infer<typeof NotifySettings>;

const Config = Settings.extend({ notify: NotifySettings.prefault({}) });

const upperSnakeCase = (name: string) => name.replace(/[A-Z]/g, "_$&").replaceAll("-", "_").toUpperCase();

function fromEnvironment(shape: Record<string, z.ZodType>, prefix: string, env: Env): Record<string, unknown> {
  const given = Object.entries(shape).flatMap(([name, schema]) => {
    const variable = `${prefix}_${upperSnakeCase(name)}`;
    if (!env[variable]) return [];
    const parsed = schema.safeParse(env[variable]);
    if (!parsed.success) throw badSetting(`${variable}=${env[variable]}`, explainIssues(parsed.error));
    return [[name, parsed.data]];
  });
  return Object.fromEntries(given);
}

const ofEachRole = <T>(read: (prefix: string, role: Role) => T) =>
  Object.fromEntries(Role.options.map((role) => [role, read(`CANDYLAND_${upperSnakeCase(role)}`, role)]));

/** What a launch chooses beyond `config.json`, weakest first: what earlier work chose, the environment, and its flags. */
export function choicesOf(env: Env, flags: RuntimeChoice = {}, earlier: RuntimeChoice[] = []): RuntimeChoice[] {
  const roles = ofEachRole((prefix) => fromEnvironment(chosen, prefix, env));
  const ofEnvironment = RuntimeChoice.parse({ ...fromEnvironment(chosen, "CANDYLAND", env), roles });
  // Variables that have not changed must not undo the flags that overrode them before.
  const isNew = !earlier.some((choice) => isDeepStrictEqual(choice, ofEnvironment));
  return [...earlier, ...(isNew ? [ofEnvironment] : []), flags].filter(choosesAnything);
}

/** The environment overrides the home's `config.json`, which overrides the defaults. */
export function loadSettings(configFile: string, env: Env, choices = choicesOf(env)): Settings {
  const { notify: _notify, ...config } = parseSettingsFile(Config, readUserFile(configFile), configFile);
  const roles = ofEachRole((prefix, role) => ({ ...config.roles[role], ...fromEnvironment(turns, prefix, env) }));
  const overrides: Partial<Settings> = fromEnvironment(general, "CANDYLAND", env);
  const keepsFallback = [undefined, config.fallbackRuntime].includes(overrides.fallbackRuntime);
  const fallbackModel = keepsFallback ? config.fallbackModel : undefined;
  return choices.reduce(withChoice, { ...config, fallbackModel, ...overrides, roles });
}

/** The settings of work whose environment may have changed since its launch. Only the sandbox's follow that. */
export const withSandboxFrom = (env: Env, settings: Settings): Settings => ({
  ...settings,
  ...fromEnvironment(sandbox, "CANDYLAND", env),
});

export function loadNotifySettings(configFile: string, env: Env): NotifySettings {
  return {
    ...parseSettingsFile(Config, readUserFile(configFile), configFile).notify,
    ...fromEnvironment(notify, "CANDYLAND_NOTIFY", env),
  };
}

export const turnLimitOf = (role: Role, settings: Settings): number =>
  settings.roles[role]?.maxTurns ?? settings.maxTurns;
