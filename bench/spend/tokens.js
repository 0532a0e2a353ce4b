import { createHash } from "node:crypto";

const BYTES_PER_TOKEN = 4;

/** The client's line for billing differs between conversations, and is no part of the prompt. */
const isPrompt = ({ text }) => !text?.startsWith("x-anthropic-billing-header:");
const blocksOf = (content) => (typeof content === "string" ? [{ type: "text", text: content }] : content);
const tokensOf = (value) => Buffer.byteLength(JSON.stringify(value)) / BYTES_PER_TOKEN;

/** Each prefix of a request, block by block, in the order in which the API caches it. */
function prefixesOf({ model, tools = [], system = [], messages }) {
  const blocks = [
    ...tools,
    ...blocksOf(system).filter(isPrompt),
    ...messages.flatMap(({ content }) => blocksOf(content)),
  ];
  const hash = createHash("sha256").update(model);
  let tokens = 0;
  return blocks.map(({ cache_control: mark, ...block }) => {
    tokens += tokensOf(block);
    return { key: hash.update(JSON.stringify(block)).copy().digest("hex"), tokens, isMarked: mark !== undefined };
  });
}

/**
 * What the requests would cost. A prefix that the client marks goes into `cache`, and a later request reads the longest
 * that it finds there. As in Candyland's own accounts, `tokens` are the input, output and cache writes.
 */
export function spendOf(requests, cache) {
  const spend = { tokens: 0, cacheReads: 0, turns: requests.length };
  for (const { raw } of requests) {
    const prefixes = prefixesOf(raw);
    const cacheable = prefixes.slice(0, prefixes.findLastIndex(({ isMarked }) => isMarked) + 1);
    const read = cacheable.findLast(({ key }) => cache.has(key))?.tokens ?? 0;
    for (const { key, isMarked } of prefixes) if (isMarked) cache.add(key);
    spend.cacheReads += read;
    spend.tokens += prefixes.at(-1).tokens - read;
  }

  // A conversation's last request holds all that the model wrote in it, but for its closing words.
  const conversations = new Map(requests.map(({ sessionId, raw }) => [sessionId, raw.messages]));
  for (const { role, content } of [...conversations.values()].flat())
    if (role === "assistant") spend.tokens += tokensOf(content);
  return { ...spend, agents: conversations.size };
}
