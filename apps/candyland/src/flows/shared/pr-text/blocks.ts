import { outputExcerpt } from "@candyland/contracts";
import type { HostedRepo } from "../../../config/settings/spec.ts";
import { bullets, inline } from "../../../text/markdown.ts";
import { withoutControls } from "../../../text/plain-text.ts";
import type { Context } from "../../context.ts";

const LINES_OF_FAILURE = 10;
const LINES_OF_SUCCESS = 4;

/** A piece of Markdown, or a group of them that is folded until the reader opens it. Empty ones are left out. */
export type Block = string | false | undefined | { summary: string; blocks: Block[] };

/** Blocks as they may be posted: they hold no secret, and make the forge do nothing. */
export function render(context: Context, hosted: HostedRepo | null, blocks: Block[]): string {
  const { forge, redactor } = context;
  const texts = blocks.map((block) => {
    if (!block) return "";
    // Secrets are looked for twice: escaping may alter one, or put one together.
    if (typeof block === "string")
      return redactor.redactSuspected(forge.escapeMarkdown(hosted, redactor.redactSuspected(block)));
    const inner = render(context, hosted, block.blocks);
    return inner && `<details><summary>${block.summary}</summary>\n\n${inner}\n\n</details>`;
  });
  return texts.filter(Boolean).join("\n\n");
}

export const lengthOf = (blocks: Block[]): number =>
  blocks.reduce((sum, block) => sum + (typeof block === "object" ? lengthOf(block.blocks) : (block || "").length), 0);

/** A command's output if it is short, or else the lines that say most. It is redacted first, as a cut could split a secret. */
export function shortOutput({ redactor }: Context, output: string, passed: boolean): string {
  const whole = redactor.redactSuspected(withoutControls(output)).trim();
  const count = passed ? LINES_OF_SUCCESS : LINES_OF_FAILURE;
  return whole.split("\n").length <= count ? whole || "(no output)" : outputExcerpt(whole, passed, count).join("\n");
}

/** An agent's words, set apart from what Candyland has seen. */
export const claimed = (who: string, text: string, limit?: number): string =>
  text && `> _${who} says:_ ${inline(text, limit)}`;

/** Like `claimed`, for items that are Markdown already. */
export const claimedList = (heading: string, items: string[], limit?: number): string =>
  items.length > 0 ? `_${heading}:_\n${bullets(items, limit)}`.replace(/^/gm, "> ") : "";
