import { describe, expect, it } from "vitest";
import { serverList, serversIn, withEntry, withoutEntry } from "./server-entry.ts";

const entry = { command: "C:\\Program Files\\node.exe", args: ["/opt/é/detritus.js", "mcp"], env: { A: "b" } };
const json = serverList("mcp.json", "servers");
const toml = serverList("config.toml", "servers");

describe("adding and removing the entry", () => {
  it.each([
    ["comments", json, '{\n  // mine\n  "servers": { // first\n    /* a */ "a": {"x":1} // last\n  }\n}\n'],
    ["tabs, CRLF and trailing commas", json, '{\r\n\t"servers": {\r\n\t\t"a": {},\r\n\t},\r\n}'],
    ["one line", json, '{"servers":{"a":{"url":"http://x"}},"n":1.50}'],
    ["an empty list", json, '{ "servers": {} }'],
    ["a list of only comments", json, '{ "servers": {\n  // none yet\n} }'],
    ["TOML comments", toml, '# mine\nmodel = "x" # why\n\n[servers.detritus-2]\ncommand = "a"\n# end\n'],
    ["TOML with CRLF", toml, "big = 9007199254740993\r\n[servers]\r\na = { command = 'a' }\r\n"],
    ["an empty TOML file", toml, ""],
  ])("gives back the same text with %s", (_, list, text) => {
    const added = withEntry(text, list, entry);

    expect(serversIn(added, list)).toEqual({ ...serversIn(text, list), detritus: entry });
    expect(withoutEntry(added, list)).toBe(text);
  });

  it("follows the file's indentation and line ends", () => {
    expect(withEntry('{\r\n\t"a": 1\r\n}', json, { b: 2 })).toBe(
      '{\r\n\t"servers": {\r\n\t\t"detritus": {\r\n\t\t\t"b": 2\r\n\t\t}\r\n\t},\r\n\t"a": 1\r\n}',
    );
  });

  it.each([
    [json, '{"servers": {\n"a": 1, // one\n"detritus": {}\n}}', '{"servers": {\n"a": 1 // one\n}}'],
    [json, '{"servers": {"a": 1, // one\n"detritus": {}, "b": 2}}', '{"servers": {"a": 1, // one\n "b": 2}}'],
    [toml, '[servers."detritus"]\nargs = [\n  "a",\n]\n# next\n[b]\nc = 1\n', "# next\n[b]\nc = 1\n"],
  ])("removes an entry that has been moved, and keeps the comments around it", (list, text, rest) => {
    expect(withoutEntry(text, list)).toBe(rest);
  });
});

it.each([
  [json, '{\n"a": 1\n"b": 2}', "line 3 is not valid JSON"],
  [json, "[]", "does not hold a JSON object"],
  [toml, "a = 1\nb = \n", "line 2 is not valid TOML"],
  [toml, "servers = { a = { command = 'a' } }\n", "cannot be edited safely"],
  [json, '{"servers": {}, "servers": {"a": 1}}', "cannot be edited safely"],
])("refuses settings that it cannot edit, and says why", (list, text, reason) => {
  expect(() => serversIn(text, list) && withEntry(text, list, entry)).toThrow(reason);
});
