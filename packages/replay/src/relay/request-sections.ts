import { z } from "zod";
import { briefsIn } from "../scenario/brief.ts";
import { shortName } from "../scenario/tool-calls.ts";
import { blocksOf, type MessagesRequest, textsOf, userTexts } from "../scripted-model/messages-request.ts";
import type { Section } from "./queue.ts";

const Identity = z.object({
  agentId: z.string(),
  role: z.string(),
  job: z.string(),
  attempt: z.number(),
  task: z.object({ id: z.string() }).nullish(),
  runId: z.string().nullish(),
  questId: z.string().nullish(),
  campaignId: z.string().nullish(),
});

/** Who is asking, by the latest brief. A request that a client makes for itself, such as to read a web page, has none. */
export function agentOf(request: MessagesRequest, client: string): string {
  const briefs = userTexts(request).flatMap(briefsIn).map(parseOrNothing);
  const brief = Identity.safeParse(Object.assign({}, ...briefs)).data;
  if (!brief) return `${client} itself, with no brief`;
  const { agentId, role, job, attempt, task, runId, questId, campaignId } = brief;
  const doing = [`job ${job}`, task && `task ${task.id}`, `attempt ${attempt}`].filter(Boolean).join(", ");
  return `${agentId}, the ${role} of ${runId ?? questId ?? campaignId} (${doing}), on ${client}`;
}

function parseOrNothing(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** The system prompt and the tools, which every request repeats. */
export function preambleOf({ system, tools }: MessagesRequest): Section[] {
  const prompts = textsOf(system ?? []).filter((text) => !text.startsWith("x-anthropic-billing-header:"));
  return [
    ...prompts.map((text) => ({ title: "system prompt", text: text.trim() })),
    ...tools.map(({ name, description = "", input_schema }) => ({
      title: `tool ${name}`,
      text: `${description.trim()}\nInput: ${JSON.stringify(input_schema ?? {})}`,
    })),
  ];
}

/** How the sidecar accepts a report or a question. Codex does not tell the model which results are errors. */
const ACCEPTED = /End your turn now\./;

/** Codex's models may make the call from a script. */
function isClosingCall({ name = "", input }: { name?: string; input?: unknown } = {}): boolean {
  return /_(report|escalate)\b/.test(name === "exec" ? String(input) : name);
}

/**
 * What has been added since the model's last reply. Results are in the order of the calls: `claude` sends those of
 * calls that ran together in the order in which they finished.
 */
export function newMessagesOf({
  messages,
}: MessagesRequest): (Section & { isResult?: boolean; isClosing?: boolean })[] {
  const lastReply = messages.findLastIndex(({ role }) => role === "assistant");
  const calls = blocksOf(messages[lastReply]?.content ?? []).filter(({ type }) => type === "tool_use");
  const positionOf = ({ tool_use_id }: { tool_use_id?: string }) =>
    tool_use_id === undefined ? calls.length : calls.findIndex(({ id }) => id === tool_use_id);
  return messages.slice(lastReply + 1).flatMap(({ role, content }) =>
    blocksOf(content)
      .toSorted((a, b) => positionOf(a) - positionOf(b))
      .map((block) => {
        if (block.type !== "tool_result") return { title: `${role} message`, text: block.text ?? `[${block.type}]` };
        const index = positionOf(block);
        const tool = shortName(calls[index]?.name ?? "unknown");
        const parts = blocksOf(block.content ?? []).map((part) => part.text ?? `[${part.type}]`);
        const text = parts.join("\n");
        return {
          title: `${block.is_error ? "error" : "result"} of call ${index + 1}, ${tool}`,
          text,
          isResult: true,
          isClosing: isClosingCall(calls[index]) && ACCEPTED.test(text),
        };
      }),
  );
}
