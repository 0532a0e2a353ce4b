import type { Env } from "@candyland/process";

const MARK = "[redacted]";
/** A shorter value would match ordinary words. */
const SHORTEST_SECRET = 8;

const secretName =
  /TOKEN$|SECRET|PASSW(OR)?D|(^|_)(TOKEN|PASS|PWD(?<=_PWD)|PASSPHRASE|(API)?KEY|CREDENTIALS?|AUTH|COOKIE|DSN|PAT|WEBHOOK|HEADERS)(_|$)/i;
const harmlessName = /_(CAP|SOCK|FILE|PATH|DIR)$|^GIT_CONFIG_KEY_/i;

/** Shapes that are credentials wherever they appear. */
const credentials = new RegExp(
  [
    /\bsk-(?:ant|proj)-[\w-]{16,}|\bsk-[A-Za-z0-9]{32,}|\b[rs]k_live_\w{16,}/,
    /\bgh[pousr]_[A-Za-z0-9]{20,}|\bgithub_pat_\w{20,}|\bglpat-[\w-]{20,}|\bnpm_[A-Za-z0-9]{36}/,
    /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b|\bAIza[\w-]{35}|\bya29\.[\w.-]{20,}/,
    /\bxox[abeprs]-[\w-]{10,}|hooks\.slack\.com\/services\/[\w/]+/,
    /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/,
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|$)/,
  ]
    .map((shape) => shape.source)
    .join("|"),
  "g",
);

/** Places where a credential usually follows. The group is the part that stays. */
const contexts = [
  /(:\/\/[^\s/:@]{0,200}:)[^\s/@]{1,500}(?=@)/g,
  /(\bBearer |\bAuthorization\\?"?: ?\\?"?(?:basic|token) )[\w.~+/=-]{12,}/gi,
  /((?:PASSWORD|PASSWD|SECRET|TOKEN|API_KEY|ACCESS_KEY|SECRET_KEY)=\\?["']?)[^\s"'\\$]{4,}/g,
];

export function isSecret(name: string, value: string): boolean {
  if (secretName.test(name) && !harmlessName.test(name)) return true;
  return [credentials, ...contexts].some((pattern) => value.search(pattern) !== -1);
}

/** Knows every secret that the sidecar has been given, and takes them out of text. */
export class Redactor {
  readonly #values = new Set<string>();
  #pattern: RegExp | undefined;

  learn(value: string): void {
    if (value.length < SHORTEST_SECRET) return;
    this.#values.add(value).add(JSON.stringify(value).slice(1, -1));
    this.#pattern = undefined;
  }

  forget(value: string): void {
    this.#values.delete(value);
    this.#pattern = undefined;
  }

  learnFrom(env: Env): void {
    for (const [name, value] of Object.entries(env)) if (isSecret(name, value)) this.learn(value);
  }

  /** Removes only what is surely a secret, so it suits text that agents will act on. */
  readonly certain = (text: string): string => {
    this.#pattern ??= new RegExp([...this.#literals(), credentials.source].join("|"), "g");
    return text.replace(this.#pattern, MARK);
  };

  /** Also removes what is probably a secret: for the event log and for what is published. */
  readonly likely = (text: string): string =>
    contexts.reduce((rest, context) => rest.replace(context, `$1${MARK}`), this.certain(text));

  #literals(): string[] {
    const longestFirst = [...this.#values].sort((a, b) => b.length - a.length);
    return longestFirst.map((value) => value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  }
}

/** JSON with every string passed through `clean`. */
export const cleanJson = (value: unknown, clean: (text: string) => string): string =>
  JSON.stringify(value, (_key, part) => (typeof part === "string" ? clean(part) : part));
