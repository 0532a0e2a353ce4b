import { counted, limits } from "@candyland/contracts";
import { badInput } from "../../../errors.ts";
import { excerpt, headline, listOf } from "../../../text/strings.ts";
import { withoutClosed } from "./closed-tasks.ts";
import { type Block, outlineOf, textOf } from "./outline.ts";
import { unwrapped } from "./wrapped-lines.ts";

const BACKGROUND_CHARACTERS = 4000;
/** Below every level of Markdown's headings. */
const LABEL_LEVEL = 7;
const TITLES_SHOWN = 5;

/** A heading that starts with such a verb, or has four words or more, is a task rather than the name of a group. */
const READS_AS_TASK =
  /^(add|allow|build|bump|change|create|delete|document|drop|fix|handle|implement|improve|make|migrate|move|refactor|remove|rename|replace|support|test|update|upgrade|use|write)\s|^(\S+\s+){3}\S/i;

/** What begins a task in a list. */
type Form = "item" | "heading" | "line" | "row";

interface ListedTask {
  title: string;
  text: string;
}

const badList = (why: string) => badInput(`tasks: ${why}`);

/** The headings that have none under them. */
function leafHeadings(blocks: Block[]): Set<Block> {
  const headings = blocks.filter(({ kind }) => kind === "heading");
  return new Set(headings.filter(({ depth }, n) => (headings[n + 1]?.depth ?? 0) <= depth));
}

/** Whether the heading at `n` groups a list or a table, which a few words may introduce. */
function isOverList(heading: Block, n: number, blocks: Block[]): boolean {
  let next = n + 1;
  while (blocks[next]?.kind === "line") next++;
  const kind = blocks[next]?.kind;
  const isList = kind === "item" || kind === "done";
  return (isList && next === n + 1) || ((isList || kind === "header") && !READS_AS_TASK.test(textOf(heading)));
}

/**
 * Check boxes decide the form. Otherwise the outer form wins where it is plausible, since its tasks hold the inner
 * lines too.
 */
function formOf(blocks: Block[], leaves: Set<Block>): Form {
  // A bare [x] only ticks off a plain line.
  if (blocks.some(({ kind, hasBox, marker }) => hasBox && (kind === "item" || !marker.startsWith("[")))) return "item";
  const overLists = blocks.filter((block, n) => leaves.has(block) && isOverList(block, n, blocks)).length;
  const body = blocks.filter(({ kind }) => kind === "line" || kind === "item");
  const rows = blocks.filter(({ kind }) => kind === "row").length;
  if (body.length + rows === 0 || (leaves.size > 1 && overLists <= leaves.size / 2)) return "heading";
  if (rows > 0 && rows >= body.length && body.every(({ kind }) => kind === "line")) return "row";

  const firstItem = body.findIndex(({ kind }) => kind === "item");
  if (firstItem === -1) return "line";
  if (leaves.size > 1) return "item";
  const before = body[firstItem - 1];
  const lines = body.filter(({ kind }) => kind === "line").length;
  const isIntroduced = !before || (body[firstItem]?.followsBlank && /[.:]$/.test(textOf(before)));
  const areLinesAList = lines > 1 && (lines > body.length - lines || lines > firstItem);
  return areLinesAList && !isIntroduced ? "line" : "item";
}

/** A line such as "Backend:" above some items is their heading. */
function labelAsHeading(block: Block, n: number, blocks: Block[]): Block {
  const isLabel = block.kind === "line" && textOf(block).endsWith(":") && blocks[n + 1]?.marker;
  return isLabel ? { ...block, kind: "heading", depth: LABEL_LEVEL } : block;
}

/**
 * Each task with the blocks that make it up and the headings and text above it, and the blocks that are part of none.
 */
function group(blocks: Block[]) {
  const leaves = leafHeadings(blocks);
  const form = formOf(blocks, leaves);
  const tasks: { parts: Block[]; background: string[][] }[] = [];
  const leftOut = new Set<Block>();
  /** The headings that the place lies under, each with the loose text that has followed it. */
  let sections: { heading?: Block; lines: string[] }[] = [{ lines: [] }];
  let open: Block[] | undefined;

  for (const block of form === "item" ? blocks.map(labelAsHeading) : form === "line" ? unwrapped(blocks) : blocks) {
    const { kind, depth } = block;
    if (kind === "heading") sections = sections.filter(({ heading }) => !heading || heading.depth < depth);
    if (form === "heading" ? leaves.has(block) : kind === form || (kind === "item" && !open)) {
      open = [block];
      tasks.push({ parts: open, background: sections.map(({ lines }) => lines) });
      for (const { heading } of sections) if (heading) leftOut.delete(heading);
    } else if (kind === "done") {
      const isSubPoint = form === "heading" || (form === "line" && block.marker !== "" && !block.hasBox);
      if (!isSubPoint) open = undefined;
    } else if (open && kind !== "heading" && !(kind === "header" && form === "row")) open.push(block);
    else {
      open = undefined;
      leftOut.add(block);
      if (kind === "heading") sections.push({ heading: block, lines: [] });
      sections.at(-1)?.lines.push(textOf(block));
    }
  }
  return { tasks, leftOut: [...leftOut] };
}

const wholeText = (parts: Block[]) =>
  parts
    .map((part, n) => (n === 0 ? "" : part.marker) + textOf(part))
    .join("\n")
    .trim();

function taskOf(own: string, background: string[][]): ListedTask {
  const above = excerpt(
    background
      .map((lines) => lines.join("\n"))
      .filter(Boolean)
      .join("\n"),
    BACKGROUND_CHARACTERS,
  );
  return { title: headline(own, 100), text: above ? `${own}\n\nAbove it, the list says:\n${above}` : own };
}

function namesOf(blocks: Block[]): string {
  const inOrder = blocks.toSorted((a, b) => a.line - b.line);
  return listOf(inOrder.map((block) => `line ${block.line} ("${headline(textOf(block), 40)}")`));
}

/**
 * The open tasks of a list of items, headings, rows or plain lines. The notices count them, and account for the other
 * lines.
 */
export function parseTaskList(text: string): { tasks: ListedTask[]; notices: string[] } {
  const blocks = outlineOf(text);
  const comments = blocks.filter(({ kind }) => kind === "comment");
  const { rest, closed } = withoutClosed(blocks.filter(({ kind }) => kind !== "comment"));
  const { tasks: found, leftOut } = group(rest);
  const tasks = found.map(({ parts, background }) => ({ own: wholeText(parts), background })).filter(({ own }) => own);
  if (tasks.length === 0) throw badList("the list has no open task.");
  if (tasks.length > limits.findingsPerTick)
    throw badList(`the list has ${tasks.length} open tasks, and the limit is ${limits.findingsPerTick}.`);

  const titles = tasks.map(({ own }) => `"${headline(own, 60)}"`);
  const checked = blocks.filter(({ marker }) => /\[x\]/i.test(marker)).length;
  const others = [...leftOut, ...comments];
  const notices = [
    `The list has ${counted(tasks.length, "open task")}${checked > 0 ? `, beside ${checked} checked` : ""}: ${listOf(titles, TITLES_SHOWN)}.`,
    closed.length > 0 && `These are left out as done or cancelled: ${namesOf(closed)}.`,
    others.length > 0 && `These are not taken as tasks: ${namesOf(others)}. To make one a task, start it with "- [ ]".`,
  ];
  return {
    tasks: tasks.map(({ own, background }) => taskOf(own, background)),
    notices: notices.filter((notice) => notice !== false),
  };
}
