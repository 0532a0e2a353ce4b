import { randomInt } from "node:crypto";

/** Crockford's base 32: no letter that reads like another. */
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

/** 50 random bits behind the first letter of the kind, as in `r-7k2m9xq4tb`. */
export function newId(kind: "run" | "quest" | "campaign" | "agent"): string {
  return `${kind[0]}-${Array.from({ length: 10 }, () => ALPHABET[randomInt(ALPHABET.length)]).join("")}`;
}
