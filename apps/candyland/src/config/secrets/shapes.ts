const anyOf = (...shapes: RegExp[]) => `(?:${shapes.map(({ source }) => source).join("|")})`;

// Every repetition here is bounded, or stops at a character that its own start holds: hostile text stays linear.
const tokens: [start: RegExp, rest: RegExp][] = [
  [/sk-/, /(?:ant|proj)-[\w-]{16,4000}|[A-Za-z0-9]{32,4000}/],
  [/[rs]k_live_/, /\w{16,4000}/],
  [/gh[pousr]_/, /[A-Za-z0-9]{20,4000}/],
  [/github_pat_/, /\w{20,4000}/],
  [/gl(?:pat|oas|dt|rtr?|cbt|ptt|ft|imt|agent|soat|ffct|wt)-/, /[\w-]{20,4000}(?:\.\w{2}\.\w{9}|\.\w{9})?/],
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
export const credentials = new RegExp(
  `${wordStart}${tokenShapes}|${keyHeader}(?:${keyBody}${keyFooter}|${base64Ahead}${keyBody})`,
  "g",
);

/** Text without one of these, which is nearly all, is spared the slower search. */
export const credentialPrefixes = new RegExp(anyOf(...tokens.map(([start]) => start), new RegExp(keyHeader)));

export const urlPassword = /(:\/\/[^\s/:@]{0,200}:)([^\s/@]{1,500})(?=@)/g;

const scheme = anyOf(
  /\b(?:[Bb]earer|BEARER)/,
  /\b(?:[Aa]uthorization|AUTHORIZATION)\\?"?: ?\\?"?(?:[Bb]asic|BASIC|[Tt]oken|TOKEN)/,
);
/** As in "Bearer authentication". */
const plainWord = /[A-Z]?[a-z]{1,15}(?:-[a-z]{1,15})?(?![\w~+/=-]|\.\w)/.source;

/** Places where a credential usually follows. The first group is the part that stays. */
export const contexts = [
  urlPassword,
  new RegExp(`(${scheme} )(?!${plainWord})[\\w.~+/=-]{12,16000}`, "g"),
  /((?:PASSWORD|PASSWD|SECRET|TOKEN(?!=\\?["']?\d{1,7}(?![\w-]))|API_KEY|ACCESS_KEY|SECRET_KEY)=\\?["']?)(?!(?:true|false|null|none)\b)[^\s"'\\$]{4,16000}/g,
  /((?:password|secret|token|(?:api|access|secret)_?key)\\?["']? ?[:=] ?\\?["'])[^\s"'\\$]{8,16000}/gi,
];
