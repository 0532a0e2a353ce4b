import { limits } from "@candyland/contracts";
import { lexer, type Token, type Tokens } from "marked";
import { headline } from "../text.ts";
import { badInput } from "./refusals.ts";

/** The parser recurses, and no list that a person wrote is indented or quoted this deep. */
const TOO_DEEP = /^(?:[ \t>]|[-*+] |\d+[.)] ){100}/m;

const refuse = (why: string) => badInput(`tasks: ${why}`);

const itemsIn = (tokens: Token[]): Tokens.ListItem[] =>
  tokens.flatMap((token) => (token.type === "list" ? token.items : []));

/** An item is one task, with all that is nested in it. Under a checked box, only boxes that are still open count. */
function openTasks(items: Tokens.ListItem[]): string[] {
  return items.flatMap((item) =>
    item.checked ? openTasks(itemsIn(item.tokens).filter(({ task }) => task)) : [item.text],
  );
}

/** One task a line. */
function plainTasks(tokens: Token[]): string[] {
  const lines = tokens.flatMap(({ type, raw }) => (type === "paragraph" || type === "code" ? raw.split("\n") : []));
  return lines.filter((line) => !/^\s*\[x\]/i.test(line)).map((line) => line.replace(/^\s*(\[ ?\]|•)/, ""));
}

/** The open tasks of a Markdown list or, if the text has none, of a plain one. */
export function parseTaskList(text: string): { title: string; text: string }[] {
  if (TOO_DEEP.test(text)) throw refuse("the list is nested or indented over the limit of 100.");
  const tokens = lexer(text);
  const items = itemsIn(tokens);
  const tasks = (items.length > 0 ? openTasks(items) : plainTasks(tokens)).map((task) => task.trim()).filter(Boolean);
  if (tasks.length === 0) throw refuse("the list has no open task.");
  if (tasks.length > limits.findingsPerTick)
    throw refuse(`the list has ${tasks.length} open tasks, and the limit is ${limits.findingsPerTick}.`);
  return tasks.map((task) => ({ title: headline(task, 100), text: task }));
}
