import type { Env } from "@candyland/process";

const MARK = "[redacted]";
/** A shorter value would match ordinary words. */
const SHORTEST_SECRET = 8;

const secretName =
  /TOKEN$|SECRET|PASSW(OR)?D|(^|_)(TOKEN|PASS|PWD(?<=_PWD)|PASSPHRASE|(API)?KEY|CREDENTIALS?|AUTH|COOKIE|DSN|PAT|WEBHOOK|HEADERS)(_|$)/i;
const harmlessName = /_(CAP|SOCK|FILE|PATH|DIR)$|^GIT_CONFIG_KEY_/i;

/** The stock values of development set-ups. They guard nothing, and taking them out would garble plans and paths. */
const stockValue = /^(password|postgres(ql)?|changeme|localhost|development|production|disabled|required|optional)$/i;

const anyOf = (...shapes: RegExp[]) => `(?:${shapes.map(({ source }) => source).join("|")})`;

// Every repetition here is bounded, or stops at a character that its own start holds: hostile text stays linear.
const tokens: [start: RegExp, rest: RegExp][] = [
  [/sk-/, /(?:ant|proj)-[\w-]{16,4000}|[A-Za-z0-9]{32,4000}/],
  [/[rs]k_live_/, /\w{16,4000}/],
  [/gh[pousr]_/, /[A-Za-z0-9]{20,4000}/],
  [/github_pat_/, /\w{20,4000}/],
  [/glpat-/, /[\w-]{20,4000}/],
  [/npm_/, /[A-Za-z0-9]{36}/],
  [/AKIA|ASIA/, /[A-Z0-9]{16}\b/],
  [/AIza/, /[\w-]{35}/],
  [/ya29\./, /[\w.-]{20,4000}/],
  [/xox[abeprs]-/, /[\w-]{10,4000}/],
  [/hooks\.slack\.com\/services\//, /[\w/]{1,4000}/],
  [/eyJ(?<![\w-][_-]eyJ)/, /[\w-]{8,4000}\.eyJ[\w-]{8,16000}\.[\w-]{8,4000}/],
];
const tokenShapes = anyOf(...tokens.map(([start, rest]) => new RegExp(anyOf(start) + anyOf(rest))));
/** A word also starts after an escape in JSON, a URL's `%3D` or a terminal's colour code, which end in a letter. */
const wordStart = anyOf(/(?<![A-Za-z0-9])/, /(?<=\\[nrt]|%[0-9A-F]{2}|\[[\d;]{0,20}m)/);
const keyHeader = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----/.source;
const keyBody = /(?:(?!-----)[\s\S]){0,16000}/.source;
const keyFooter = /-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----/.source;
/** Tells a key that was cut short from a mention of its header. */
const base64Ahead = /(?=(?:(?!-----)[\s\S]){0,200}?[A-Za-z0-9+/]{40})/.source;

/** Shapes that are credentials wherever they appear. */
const credentials = new RegExp(
  `${wordStart}${tokenShapes}|${keyHeader}(?:${keyBody}${keyFooter}|${base64Ahead}${keyBody})`,
  "g",
);

/** Text without one of these, which is nearly all, is spared the slower search. */
const credentialStarts = new RegExp(anyOf(...tokens.map(([start]) => start), new RegExp(keyHeader)));

const urlPassword = /(:\/\/[^\s/:@]{0,200}:)([^\s/@]{1,500})(?=@)/g;

/** Places where a credential usually follows. The first group is the part that stays. */
const contexts = [
  urlPassword,
  /(\bBearer |\bAuthorization\\?"?: ?\\?"?(?:basic|token) )[\w.~+/=-]{12,16000}/gi,
  /((?:PASSWORD|PASSWD|SECRET|TOKEN|API_KEY|ACCESS_KEY|SECRET_KEY)=\\?["']?)[^\s"'\\$]{4,16000}/g,
  /((?:password|secret|token|(?:api|access|secret)_?key)\\?["']? ?[:=] ?\\?["'])[^\s"'\\$]{8,16000}/gi,
];

export function isSecret(name: string, value: string): boolean {
  if (secretName.test(name) && !harmlessName.test(name)) return true;
  return [credentials, ...contexts].some((pattern) => value.search(pattern) !== -1);
}

/** As it is, inside JSON, and inside a URL. */
const spellingsOf = (value: string) => [
  value,
  JSON.stringify(value).slice(1, -1),
  encodeURIComponent(value.toWellFormed()),
];

/** The parts of `text` that the marks in `cleaned` stand for. */
function partsTakenOut(text: string, cleaned: string): string[] {
  const [start = "", ...keptParts] = cleaned.split(MARK);
  let from = start.length;
  return keptParts.map((kept, place) => {
    const isLast = place === keptParts.length - 1;
    const to = isLast ? text.length - kept.length : text.indexOf(kept, from + SHORTEST_SECRET);
    const part = text.slice(from, to);
    from = to + kept.length;
    return part;
  });
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return value instanceof Object ? Object.values(value).flatMap(stringsIn) : [];
}

/** Knows every secret that the sidecar has been given, and takes them out of text. */
export class Redactor {
  /** Longest first, so that a secret that holds another goes whole. */
  #values: string[] = [];

  learn(value: string): void {
    if (value.length < SHORTEST_SECRET || stockValue.test(value)) return;
    this.#values = [...new Set([...this.#values, ...spellingsOf(value)])].sort((a, b) => b.length - a.length);
  }

  forget(value: string): void {
    const spellings = spellingsOf(value);
    this.#values = this.#values.filter((known) => !spellings.includes(known));
  }

  learnFrom(env: Env): void {
    for (const [name, value] of Object.entries(env)) {
      if (isSecret(name, value)) this.learn(value.trim());
      for (const [, , password = ""] of value.matchAll(urlPassword)) this.learn(password);
    }
  }

  /** Learns again what an earlier `withoutSecrets` took out of `value`. */
  relearn(value: unknown, cleaned: unknown): void {
    const cleanedTexts = stringsIn(cleaned);
    for (const [place, text] of stringsIn(value).entries()) {
      for (const secret of partsTakenOut(text, cleanedTexts[place] ?? text)) this.learn(secret);
    }
  }

  /** A copy of a JSON value, less what is surely a secret. */
  readonly withoutSecrets = <T>(value: T): T => JSON.parse(cleanJson(value, this.certain));

  /** Removes only what is surely a secret, so it suits text that agents will act on. */
  readonly certain = (text: string): string => {
    let rest = text;
    // Looking is much faster than replacing nothing, and every line that an agent prints comes through here.
    for (const value of this.#values) if (rest.includes(value)) rest = rest.replaceAll(value, MARK);
    return credentialStarts.test(rest) ? rest.replace(credentials, MARK) : rest;
  };

  /** Also removes what is probably a secret: for the event log and for what is published. */
  readonly likely = (text: string): string => {
    let rest = this.certain(text);
    for (const context of contexts) if (rest.search(context) !== -1) rest = rest.replace(context, `$1${MARK}`);
    return rest;
  };
}

/** JSON with every string passed through `clean`. */
export const cleanJson = (value: unknown, clean: (text: string) => string): string =>
  JSON.stringify(value, (_key, part) => (typeof part === "string" ? clean(part) : part));
