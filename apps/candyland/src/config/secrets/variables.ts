import type { Env } from "@candyland/process";
import { escapeRegExp } from "../../text/strings.ts";
import type { UserServer } from "../settings/user-tools.ts";
import { credentials, urlPassword } from "./shapes.ts";

export interface Secret {
  /** The variable that holds it, or its place in a file. */
  name: string;
  value: string;
  /**
   * Set for a password that is short or an ordinary word, and so means nothing by itself: the text that leads up to it
   * where it is used as one, such as `DB_PASSWORD` or `://app`.
   */
  after?: string;
  /** Set for what reads like a plain setting. It counts only on a line of its own, as `env` prints it. */
  isListedOnly?: boolean;
}

const SHORTEST_PASSWORD = 4;
const LONGEST_PASSWORD = 200;
/** A shorter value would turn up in ordinary text by chance. */
export const SHORTEST_DISTINCT = 8;

/** A name that says that its value is a secret. */
const secretName =
  /(TOKEN|SECRET|PASSW(OR)?D|PASSPHRASE|(API|ACCESS|SECRET|PRIVATE|MASTER|SIGNING|ENCRYPTION)_?KEY(_BASE)?|(^|_)(PASS|PAT)|_PWD?)(_\d+)?$/i;
/** A name that only has to do with secrets, such as `AUTH_PROVIDER` or `CACHE_KEY`. Its value has to look like one. */
const relatedName =
  /TOKEN|SECRET|PASSW|(^|_)(PASS|SK|KEYS?|CREDENTIALS?|CREDS|AUTH|COOKIE|DSN|PAT|WEBHOOK|HEADERS|SALT|SIGNATURE)(_|$)|^(BW|OP)_SESSION/i;
/** Names of things that are meant to be seen. */
const publicName =
  /(^|_)(PUBLIC|PUBLISHABLE)_|^GIT_CONFIG_KEY_|(?<!SECRET)_(ID|NAME|ARN|DOMAIN|HOST|AUDIENCE|ISSUER)$/i;

const wordSet = (list: string) => new Set(list.split(/\s+/));

/** Each of these marks a value as a placeholder, or as one of a development set-up. */
const placeholderWords = wordSet(
  `change changeit changeme default demo dev development dummy example fake here insecure local localhost mock not
  placeholder replace sample test testing todo unsafe your`,
);
/** None of these is a secret by itself, but a real password may be made of several. */
const commonWords = wordSet(
  `a access admin always api app auth auto basic bearer client database db disabled empty enabled false goes guest in is it
  jwt key mariadb me minio minioadmin mongo my mysecret mysecretpassword mysql never no none null optional pass passwd
  password please postgres postgresql prod production rabbitmq real redis required root secret set some string super
  supersecret the this token true undefined unset user value very yes`,
);

/** Code uses these to name a secret, as in `jwt_secret`. */
const namingWords = wordSet(
  `access admin api app auth client cookie database db encryption jwt key master mongo my mysql pass passwd password postgres
  private redis refresh root secret session signing token user`,
);

const wordsIn = (text: string) =>
  text
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .split(/[^\p{L}\d]+|(?<=\D)(?=\d)|(?<=\d)(?=\D)/u)
    .filter(Boolean);

/** Whether the value only names a secret: in the words of its own variable, or in those that any code would use. */
function isOnlyAName(name: string, value: string): boolean {
  if (!/^[A-Za-z][\w.-]*$/.test(value)) return false;
  const [own, words] = [wordsIn(name), wordsIn(value)];
  return own.join("") === words.join("") || words.every((word) => own.includes(word) || namingWords.has(word));
}

/** As in `MAX_TOKEN=4096`. */
const isCount = (name: string, value: string) => /TOKEN$/i.test(name) && /^\d{1,7}$/.test(value);

function isPlaceholder(value: string): boolean {
  const words = wordsIn(value).filter((part) => !/^(x*|0+)$/.test(part) && !"01234567890".includes(part));
  if (!words.every((word) => commonWords.has(word) || placeholderWords.has(word))) return false;
  return words.length <= 1 || words.some((word) => placeholderWords.has(word));
}

/** A path, a reference to another variable or to a vault, a placeholder in brackets, or an address. */
const isReference = (value: string) =>
  /^(~|\.{1,2}|[A-Za-z]:)[\\/]|^\$(\{.*\}|\(.*\)|[A-Z_]+)$|^<.*>$|^[a-z][a-z\d+.-]*:\/\//.test(value) ||
  /^(localhost|[\d.]{7,15})(:\d+)?$|^[\w./-]+\.(json|pem|key|txt|p12)$/.test(value) ||
  (/^\/[\w.@ /-]*$/.test(value) && !looksRandom(value));

const isPlainWord = (value: string) => /^(\p{Lu}?\p{Ll}{1,14}|\p{Lu}{1,15}|\d{1,11})$/u.test(value);

/** Words and numbers with something between them, such as `gpt-4o-mini`, `Europe/Paris` or `me@example.com`. */
const isPlainSetting = (value: string) =>
  value.split(/[-_.,:/@]/).every((part) => /^(\d*[A-Z]?[a-z]*\d*|[A-Z]*\d*)$/.test(part));

/** Whether it holds a long run that keeps changing between digits, small letters and capitals, as no word does. */
export function looksRandom(value: string): boolean {
  return (value.match(/[A-Za-z\d+]{16,}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g) ?? []).some((run) => {
    const parts = run.match(/\d+|[A-Z]?[a-z]+|[A-Z]+/g) ?? [];
    return parts.length >= 6 && run.length / parts.length < 4;
  });
}

/**
 * `Password=…;` in a connection string, `?token=…` in a URL, `-Dpassword=…` among options, or `"secret": "…"` in JSON.
 */
const passwordField =
  /(password|passwd|pwd|secret|token|(?:account|access|api|private)[_-]?key|signature|\bsig)"?(?:=|(?<="): ?)(?:"([^"]+)"|'([^']+)'|\{([^}]+)\}|([^\s;&,"']+))/gi;
const authorization = /\b(Bearer|Basic) ([\w.~+/=-]{12,})/g;
/** A key in place of a URL's user, as in a Sentry DSN. */
const urlUser = /:\/\/([^\s/:@]{16,500}):?@/g;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function password(name: string, value: string, after: string): Secret[] {
  if (value.length < SHORTEST_PASSWORD || isPlaceholder(value) || isReference(value)) return [];
  if (isOnlyAName(name, value) || isCount(name, value)) return [];
  return [value.length < SHORTEST_DISTINCT || isPlainWord(value) ? { name, value, after } : { name, value }];
}

function secretsOfVariable(name: string, value: string): Secret[] {
  const inUrls = [...value.matchAll(urlPassword)].flatMap(([, start = "", found = ""]) => {
    const user = start.slice(0, -1);
    const spellings = user === `://${found}` ? [] : new Set([found, decoded(found)]);
    return [...spellings].flatMap((spelling) => password(name, spelling, user));
  });
  const inFields = [...value.matchAll(passwordField), ...value.matchAll(authorization)].flatMap(
    ([, field = "", ...found]) => password(name, found.find((part) => part !== undefined) ?? "", field),
  );
  const plainName = name.replace(/[.-]/g, "_");
  if (publicName.test(plainName)) return [...inUrls, ...inFields];

  const shaped = [...value.matchAll(credentials)].map(([found]) => found);
  const users = [...value.matchAll(urlUser)].map(([, user = ""]) => user).filter(looksRandom);
  const isWebhook = /WEBHOOK/i.test(name) && looksRandom(value);
  const isRandom = relatedName.test(plainName) && looksRandom(value) && !isReference(value);
  const whole = secretName.test(plainName) || isRandom ? password(name, value, name) : [];
  const others = [...shaped, ...users, ...(isWebhook ? [value] : [])].map((found) => ({ name, value: found }));
  return [...whole, ...inUrls, ...inFields, ...others];
}

/** The secrets that these variables hold, whole or as a part, as a connection string holds its password. */
export const secretsOf = (env: Env): Secret[] => secretsOfFields(Object.entries(env));

/** As `secretsOf`, for the fields of a file, whose names may repeat and may hold dots and dashes. */
export function secretsOfFields(fields: [name: string, value: string][]): Secret[] {
  const variables = fields.map(([name, value]) => [name, value.trim()] as const);
  // A development database often has the project's name as its own, its user's and its password.
  const names = new Set(
    variables.flatMap(([name, value]) =>
      /[_.-](USER(NAME)?|DB|DATABASE|NAME)$|^(USERNAME|DATABASE)$/i.test(name) ? value : [],
    ),
  );
  const secrets = variables.flatMap(([name, value]) => secretsOfVariable(name, value));
  return secrets.filter(({ value }) => !names.has(value) || looksRandom(value));
}

function possibleSecret(name: string, value: string, isWithheld: boolean): Secret[] {
  if (value.length < SHORTEST_DISTINCT || isPlainWord(value) || publicName.test(name)) return [];
  if (isOnlyAName(name, value)) return [];
  if (secretName.test(name) && !isReference(value)) return [{ name, value }];
  if (!isWithheld || isPlaceholder(value) || /^[-/]|\s|^[\da-f]{40}$/.test(value)) return [];
  if (looksRandom(value)) return [{ name, value }];
  if (isReference(value) || value.length > LONGEST_PASSWORD) return [];
  return [{ name, value, after: name, isListedOnly: isPlainSetting(value) }];
}

/**
 * Values that are redacted from output but never cause a refusal: placeholders under a secret's name, and the
 * `withheld` variables, which are not known to be harmless.
 */
const possibleSecretsOf = (env: Env, withheld: string[]): Secret[] =>
  Object.entries(env).flatMap(([name, value]) => possibleSecret(name, value.trim(), withheld.includes(name)));

export interface Found {
  secrets: Secret[];
  possible: Secret[];
}

export const foundIn = (env: Env, withheld: string[]): Found => ({
  secrets: secretsOf(env),
  possible: possibleSecretsOf(env, withheld),
});

/** The secrets in an MCP server's definition. Any of its variables and headers may be one, whatever its name. */
export function foundInServer({ name, args, env, url = "", headers }: UserServer): Found {
  const fields = [...Object.entries(env), ...Object.entries(headers)];
  // An option's value is known by the word before it, as in `--api-key VALUE`.
  const options = args.map((value, n): [string, string] => [args[n - 1]?.match(/^--(.+)/)?.[1] ?? name, value]);
  const possible = fields.flatMap(([name, value]) =>
    [value, value.replace(/^(Bearer|Basic|Token) +/i, "")]
      .filter((value) => value.length >= SHORTEST_DISTINCT && !isPlainWord(value) && !isReference(value))
      .map((value) => ({ name, value })),
  );
  const inUrl = url.split(/[/?&=]/).filter(looksRandom);
  return {
    secrets: secretsOfFields([...fields, ...options, [name, url]]),
    possible: [...possible, ...inUrl.map((value) => ({ name, value }))],
  };
}

/** Whether a password that is an ordinary word is long enough to be removed wherever that word occurs. */
export const isLongWord = ({ value, after }: Secret): boolean =>
  after !== undefined && value.length >= SHORTEST_DISTINCT;

/** As it is, inside JSON, and inside a URL. */
export const spellingsOf = (value: string): string[] => [
  ...new Set([value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed())]),
];

/** Finds a secret that has an `after` where it is used as a password. The first group is what leads up to it. */
export function usesOf({ value, after = "", isListedOnly }: Secret): RegExp {
  const [start, end] = isListedOnly
    ? [/(?<=^|\t|\\[nt]|^export |^declare -x )/, /(?=\\?["']?(?:$|\\[nr]))/]
    : [/(?:)/, /(?![\w(]|\.\w)/];
  const lead = `${escapeRegExp(after)}\\\\?["']? ?[:=] ?\\\\?["'{]?`;
  return new RegExp(`${start.source}(${lead})${escapeRegExp(value)}${end.source}`, "gm");
}

export const asWord = ({ value }: Secret): RegExp => new RegExp(`(?<![\\p{L}\\d])${value}(?![\\p{L}\\d])`, "gu");

export function occursIn(text: string, secret: Secret): boolean {
  if (secret.after !== undefined) return text.includes(secret.value) && usesOf(secret).test(text);
  return spellingsOf(secret.value).some((spelling) => text.includes(spelling));
}
