import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { dist } from "./scripted-machine.js";

const ids = { parent_tool_use_id: null, session_id: "31e23f65-bb2e-46cd-9914-7a462ca301ca" };
const usage = { input_tokens: 2, cache_creation_input_tokens: 10, cache_read_input_tokens: 300, output_tokens: 5 };
const listing = "export const greet = (name) => 'Hello, ' + name;\n".repeat(4);

/** Line `number` of claude's stream, from 1. Each turn is a remark, a tool call and its result, and is charged for. */
function lineOf(number) {
  const turn = Math.ceil(number / 3);
  const reply = (block) => ({
    type: "assistant",
    message: { id: `msg_${turn}`, role: "assistant", model: "claude-opus", content: [block], usage },
  });
  const result = { type: "tool_result", tool_use_id: `toolu_${turn}`, content: `#${number}\n${listing}` };
  const lines = [
    reply({ type: "text", text: `#${number} I will read the route, then its tests, and make the smallest change.` }),
    reply({ type: "tool_use", id: `toolu_${turn}`, name: "Bash", input: { command: `cat src/greet.js #${number}` } }),
    { type: "user", message: { role: "user", content: [result] } },
  ];
  return `${JSON.stringify({ ...lines[(number - 1) % 3], ...ids })}\n`;
}

/** The first agent, which plans, is the scripted one. */
const scriptIn = (folder) => `#!/bin/sh
if [ "$1" != -p ] || mkdir '${folder}/planned' 2>/dev/null; then exec '${join(dist, "scripted-agent.js")}' "$@"; fi
mktemp '${folder}/ready-XXXXXX' >/dev/null
until [ -e '${folder}/released' ]; do sleep 0.05; done
cat '${folder}/stream.jsonl'
exec sleep 600
`;

/** A stand-in for claude that takes next to no processor time: once released, it copies a prepared stream and waits. */
export class Printers {
  /** The sandbox must let the agents write here. */
  folder = mkdtempSync(join(tmpdir(), "printers-"));
  program = join(this.folder, "claude");

  /** The number of the line that a stored event came from. */
  static numberOf = ({ text, input }) => Number((text ?? input).match(/#(\d+)/)?.[1]);

  constructor(eventsEach) {
    const stream = Array.from({ length: eventsEach }, (_, n) => lineOf(n + 1)).join("");
    this.bytesEach = stream.length;
    writeFileSync(join(this.folder, "stream.jsonl"), stream);
    writeFileSync(this.program, scriptIn(this.folder), { mode: 0o755 });
  }

  ready() {
    return readdirSync(this.folder).filter((name) => name.startsWith("ready-")).length;
  }

  release() {
    writeFileSync(join(this.folder, "released"), "");
  }

  remove() {
    rmSync(this.folder, { recursive: true });
  }
}
