import { parse, stringify, TomlError } from "smol-toml";
import { type ConfigFormat, lineEndOf, nested, Table } from "./format.ts";

const HEADER = /^\s*\[([^#]+)\]\s*(?:#.*)?\s*$/;
const COMMENT_OR_BLANK = /^\s*(?:#|$)/;

/** Knows only tables that have a header of their own. An inline one cannot be extended, and `add` then breaks it. */
export const toml: ConfigFormat = {
  empty: "",

  parse(text) {
    try {
      return Table.parse(parse(text, { integersAsBigInt: "asNeeded" }));
    } catch (cause) {
      if (!(cause instanceof TomlError)) throw cause;
      throw new Error(`line ${cause.line} is not valid TOML`, { cause });
    }
  },

  add(text, keys, value) {
    const table = `${text ? "\n" : ""}${stringify(nested(keys, value)).trim().replaceAll("\n\n", "\n")}\n`;
    return text + table.replaceAll("\n", lineEndOf(text));
  },

  remove(text, keys) {
    let kept = "";
    let isInside = false;
    for (const line of text.split(/(?<=\n)/)) {
      const header = HEADER.exec(line)?.[1]?.replace(/["'\s]/g, "");
      if (header) isInside = `${header}.`.startsWith(`${keys.join(".")}.`);
      if (header === keys.join(".")) kept = kept.replace(/(?<=\n)\r?\n$/, "");
      if (!isInside || COMMENT_OR_BLANK.test(line)) kept += line;
    }
    return kept;
  },
};
