import { limits } from "@candyland/contracts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LineSplitter } from "../shared/line-splitter.ts";
import { jsonLines, readStream, transcript } from "./fixtures/read-stream.ts";

const SEEDED = { seed: 1, numRuns: 150 };

const reply = (...content) => ({ type: "assistant", message: { content } });
const saying = (text) => reply({ type: "text", text });
const textsOf = ({ output }) => output.map(({ data }) => data.text ?? data.input);
const cuts = fc.array(fc.nat(), { maxLength: 30 });

function split(bytes, places) {
  const bounds = [0, ...places.map((place) => place % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return bounds.slice(1).map((end, n) => bytes.subarray(bounds[n], end));
}

test("any text comes out as it went in, wherever the writes are split", () => {
  const texts = fc.array(fc.string({ unit: "binary", minLength: 1 }));
  fc.assert(
    fc.property(texts, cuts, (texts, places) => {
      expect(textsOf(readStream(split(jsonLines(...texts.map(saying)), places)))).toEqual(texts);
    }),
    SEEDED,
  );
});

test("no line of noise changes the bill or the result", () => {
  const recorded = transcript("success-mcp");
  const { bill, state } = readStream([recorded]);
  const noise = fc.oneof(
    fc.uint8Array().map((bytes) => Buffer.from([...bytes, 0x0a])),
    fc.jsonValue().map((value) => jsonLines(value)),
  );
  fc.assert(
    fc.property(noise, noise, cuts, (before, after, places) => {
      expect(readStream(split(Buffer.concat([before, recorded, after]), places))).toMatchObject({ bill, state });
    }),
    SEEDED,
  );
});

test("a known event with fields of any type throws nothing, and bills whole tokens", () => {
  const any = fc.jsonValue({ maxDepth: 2 });
  const usage = fc.oneof(any, fc.record({ input_tokens: any, output_tokens: fc.double() }));
  const block = fc.record({ type: fc.constantFrom("text", "tool_use", "tool_result"), text: any, content: any });
  const event = fc.record({
    type: fc.constantFrom("system", "assistant", "user", "rate_limit_event", "result"),
    subtype: fc.constantFrom("init", "api_retry", "success"),
    message: fc.oneof(any, fc.record({ id: any, usage, content: fc.array(fc.oneof(any, block), { maxLength: 3 }) })),
    ...{ usage, mcp_servers: any, rate_limit_info: any, modelUsage: any, result: any },
  });
  fc.assert(
    fc.property(fc.array(event, { maxLength: 5 }), (events) => {
      const { bill } = readStream([jsonLines(...events)]);
      expect(Number.isInteger(bill.tokens) && bill.tokens >= 0 && Number.isFinite(bill.costUsd)).toBe(true);
    }),
    SEEDED,
  );
});

test("a line is whole up to the limit, and past it keeps only its start and its length", () => {
  fc.assert(
    fc.property(fc.array(fc.stringMatching(/^[a-z]{1,16}$/)), cuts, (texts, places) => {
      const lines = [];
      const splitter = new LineSplitter(8, (line) => lines.push(line));
      for (const chunk of split(Buffer.from(texts.join("\n")), places)) splitter.write(chunk);
      splitter.end();
      expect(lines).toEqual(
        texts.map((text) =>
          text.length > 8 ? { kind: "cut", start: text.slice(0, 8), bytes: text.length } : { kind: "whole", text },
        ),
      );
    }),
    SEEDED,
  );
});

test("an overlong line is marked, ends on no half word, and costs the next line nothing", () => {
  const start = "word ".repeat(398);
  const line = Buffer.from(`${start}half-of-a-secret-value`.padEnd(limits.outputLineBytes + 1));

  expect(textsOf(readStream([line, Buffer.from("\n"), jsonLines(saying("next"))]))).toEqual([
    `${start}\n[… a line of ${line.length} bytes was cut here …]`,
    "next",
  ]);
});

test("CRLF, blank lines, plain text and a last line with no newline are all read", () => {
  const stdout = `npm notice\n\r\n${JSON.stringify(saying("one"))}\r\n${JSON.stringify(saying("two"))}`;
  expect(textsOf(readStream([Buffer.from(stdout)]))).toEqual(["npm notice", "one", "two"]);
});

test("a block that cannot be read or shown does not cost its neighbours", () => {
  const stdout = jsonLines(reply(null, { type: "tool_use", input: "DEEP" }, { type: "text", text: "after" }))
    .toString()
    .replace('"DEEP"', "[".repeat(100_000) + "]".repeat(100_000));
  expect(textsOf(readStream([Buffer.from(stdout)]))).toEqual([expect.stringMatching(/^\[/), "after"]);
});
