import type { HostedRepo } from "../../../config/settings/spec.ts";
import { bullets, fenced, inline } from "../../../text/markdown.ts";
import type { Context } from "../../context.ts";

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

export const foldedOutput = (summary: string, output: string, limit: number): Block => ({
  summary,
  blocks: [fenced(output.trim() || "(no output)", limit)],
});

/** An agent's words, set apart from what Candyland has seen. */
export const claimed = (who: string, text: string, limit?: number): string =>
  text && `> _${who} says:_ ${inline(text, limit)}`;

/** Like `claimed`, for items that are Markdown already. */
export const claimedList = (heading: string, items: string[], limit?: number): string =>
  items.length > 0 ? `_${heading}:_\n${bullets(items, limit)}`.replace(/^/gm, "> ") : "";
