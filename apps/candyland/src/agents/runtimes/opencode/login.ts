import { randomUUID } from "node:crypto";
import { lstatSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@candyland/process";
import { z } from "zod";
import { userFolders } from "./folders.ts";
import { readState } from "./user-config.ts";

const FILE = "auth.json";
const SYNC_MS = 500;
/** OpenCode renews a token only when it has expired or is about to. */
const RENEWAL_WINDOW_MS = 10 * 60_000;

const Logins = z.record(z.string(), z.looseObject({ type: z.string() }));
type Logins = z.infer<typeof Logins>;

const Tokens = z.object({ type: z.literal("oauth"), access: z.string(), refresh: z.string(), expires: z.number() });

const userFile = (env: Env) => join(userFolders(env).data, FILE);

/** What `opencode auth login` has stored, by provider. */
export const userLogins = (env: Env): Logins => readState(Logins, userFile(env)) ?? {};

/** Such a login brings an organization's settings and keys, for any provider. */
export const isOfOrganization = ({ type }: { type: string }): boolean => type === "wellknown";

/**
 * Gives an agent a copy of the user's login for one provider, until the returned function is called. The user's file
 * stays closed, since an entry in it can make OpenCode load settings from any address. A refresh token may work only
 * once, so a renewal on either side is passed to the other.
 */
export function lendLogin(env: Env, provider: string, dataFolder: string): () => void {
  const copyFile = join(dataFolder, FILE);
  let lent: string | undefined;

  function sync(): void {
    // The agent could put a link to another file in the copy's place.
    const isPlainFile = lstatSync(copyFile, { throwIfNoEntry: false })?.isFile();
    if (isPlainFile) takeRenewal(env, provider, readState(Logins, copyFile) ?? {});
    const logins = Object.entries(userLogins(env));
    const needed = logins.filter(([name, login]) => name === provider || isOfOrganization(login));
    const text = JSON.stringify(Object.fromEntries(needed));
    if (text !== lent && (lent === undefined || needed.length > 0)) replaceFile(copyFile, text);
    lent = text;
  }

  function trySync(): void {
    try {
      sync();
    } catch {
      // The next attempt may work, and the agent has a login meanwhile.
    }
  }

  sync();
  const timer = setInterval(trySync, SYNC_MS);
  return () => {
    clearInterval(timer);
    trySync();
    rmSync(copyFile, { force: true, recursive: true });
  };
}

/** Takes nothing from the copy but newer tokens, and those only for a login that was due for renewal. */
function takeRenewal(env: Env, provider: string, copy: Logins): void {
  const logins = userLogins(env);
  const [own, renewed] = [logins, copy].map((entries) => Tokens.safeParse(entries[provider]).data);
  if (!own || !renewed || renewed.expires <= own.expires || own.expires > Date.now() + RENEWAL_WINDOW_MS) return;
  const updated = { ...logins, [provider]: { ...logins[provider], ...renewed } };
  replaceFile(realpathSync(userFile(env)), JSON.stringify(updated, null, 2));
}

function replaceFile(file: string, text: string): void {
  const draft = `${file}.${randomUUID()}`;
  writeFileSync(draft, text, { mode: 0o600, flag: "wx" });
  renameSync(draft, file);
}
