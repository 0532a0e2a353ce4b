import { delimiter } from "node:path";
import { explainIssues, Role } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { z } from "zod";
import { OpenedPath, ProofSetting } from "./repo-settings.ts";
import { badSetting, parseSettingsFile, readUserFile } from "./settings-file.ts";

export const LOOPBACK = "127.0.0.1";
export const DEFAULT_PORT = 8888;

const MINUTE = 60_000;

const wholeNumber = (least: number, most = Number.MAX_SAFE_INTEGER) =>
  z.preprocess(
    (value) => (typeof value === "string" && /^\s*\d+\s*$/.test(value) ? Number(value) : value),
    z.int("must be a whole number").min(least, `must be at least ${least}`).max(most, `must be at most ${most}`),
  );

const Model = z.string().regex(/^[^\s-]\S*$/, "must be a model's name or alias");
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
  gh: z.string().min(1).default("gh"),
  glab: z.string().min(1).default("glab"),
  prSpend: z.enum(["on", "off"], { error: "must be on or off" }).default("off"),
  keepAwake: z.enum(["on", "off"], { error: "must be on or off" }).default("on"),
  model: Model.optional(),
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
  backoffMs: wholeNumber(1).default(MINUTE),
};

/** Each of these is `CANDYLAND_<ROLE>_<UPPER_SNAKE_CASE>`. */
const perRole = { model: Model.optional(), maxTurns: wholeNumber(1).optional() };

/** Dollars for a million tokens. */
const Rate = z.strictObject({ input: z.number().min(0), output: z.number().min(0) });
export type Rate = z.infer<typeof Rate>;

export const Settings = z.strictObject({
  ...general,
  roles: z.partialRecord(Role, z.strictObject(perRole)).default({}),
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

/** The environment overrides the home's `config.json`, which overrides the defaults. */
export function loadSettings(configFile: string, env: Env): Settings {
  const { notify: _notify, ...config } = parseSettingsFile(Config, readUserFile(configFile), configFile);
  const roles = Role.options.map((role) => [
    role,
    { ...config.roles[role], ...fromEnvironment(perRole, `CANDYLAND_${upperSnakeCase(role)}`, env) },
  ]);
  return { ...config, ...fromEnvironment(general, "CANDYLAND", env), roles: Object.fromEntries(roles) };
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

export function settingsOf(role: Role, settings: Settings) {
  const own = settings.roles[role];
  return { model: own?.model ?? settings.model, maxTurns: own?.maxTurns ?? settings.maxTurns };
}
