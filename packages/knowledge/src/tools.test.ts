import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { describe, expect, it, onTestFinished } from "vitest";
import { openLibrary, registerKnowledgeTools } from "./index.ts";

const TEA = `# Tea

Leaves and water.

## Brewing

Steep for three minutes.

### Green leaves

Use cooler water.

## Serving

Warm the cups.`;

const doc = (body, front = "description: A drink.") => `---\n${front}\n---\n\n${body}\n`;
const KITCHEN = {
  "drinks/tea.md": doc(TEA, "description: How to make tea.\ntriggers: [cuppa]"),
  "drinks/espresso.md": doc("# Espresso\n\nGrind the beans finely."),
};

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), "knowledge-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

async function connect(...folders) {
  const fetched = [];
  const server = new McpServer({ name: "detritus", version: "0" });
  registerKnowledgeTools(server, { library: () => openLibrary(folders), onFetch: (found) => fetched.push(found) });
  const client = new Client({ name: "test", version: "0" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  const call = (isError) => async (name, args) => {
    const result = await client.callTool({ name, arguments: args });
    expect(result.isError ?? false, result.content[0].text).toBe(isError);
    return result.content[0].text;
  };
  return { client, fetched, answer: call(false), refusal: call(true) };
}

describe("kb_get", () => {
  it.each(["drinks/tea", "tea", "drinks/tea.md"])("gives the body for %s and tells of the fetch", async (name) => {
    const { answer, fetched } = await connect(folderOf(KITCHEN));
    expect(await answer("kb_get", { name })).toBe(TEA);
    expect(fetched).toMatchObject([{ name: "drinks/tea", hash: createHash("sha256").update(TEA).digest("hex") }]);
  });

  it.each(["Brewing", "## brewing", "brew"])("gives section %s with its subsections", async (section) => {
    const { answer } = await connect(folderOf(KITCHEN));
    expect(await answer("kb_get", { name: "tea", section })).toBe(
      "## Brewing\n\nSteep for three minutes.\n\n### Green leaves\n\nUse cooler water.",
    );
  });

  it("gives several documents in one call, each once and under its name, and tells of each fetch", async () => {
    const { answer, fetched } = await connect(folderOf(KITCHEN));
    expect(await answer("kb_get", { names: ["espresso", "drinks/tea", "tea"], name: "", section: "" })).toBe(
      '<document name="drinks/espresso">\n# Espresso\n\nGrind the beans finely.\n</document>\n' +
        `<document name="drinks/tea">\n${TEA}\n</document>`,
    );
    expect(fetched.map(({ name }) => name)).toEqual(["drinks/espresso", "drinks/tea"]);
  });

  it.each([
    [{ names: ["tea", "expresso"] }, "Did you mean drinks/espresso?"],
    [{ names: ["tea", "espresso"], section: "Serving" }, "one document only"],
    [{ names: [] }, "Give `names` or `name`"],
  ])("counts nothing as fetched when it refuses %j", async (input, advice) => {
    const { refusal, fetched } = await connect(folderOf(KITCHEN));
    expect(await refusal("kb_get", input)).toContain(advice);
    expect(fetched).toEqual([]);
  });

  it("counts only a whole document as fetched", async () => {
    const { answer, fetched } = await connect(folderOf(KITCHEN));
    await answer("kb_list");
    await answer("kb_get", { name: "tea", section: "Serving" });
    await answer("kb_sections", { name: "tea" });
    await answer("kb_search", { query: "tea" });
    expect(fetched).toEqual([]);
    await answer("kb_get", { name: "tea", section: "" });
    expect(fetched).toHaveLength(1);
  });

  it.each(["Milk", "ing"])("lists the sections when %s does not name one", async (section) => {
    const { refusal } = await connect(folderOf(KITCHEN));
    expect(await refusal("kb_get", { name: "tea", section })).toContain('"Brewing", "Green leaves", "Serving"');
  });

  it.each(["drinks/expresso", "food/espresso", "Espresso", "espr"])("suggests the right name for %s", async (name) => {
    const { refusal, fetched } = await connect(folderOf(KITCHEN));
    expect(await refusal("kb_get", { name })).toContain("Did you mean drinks/espresso?");
    expect(fetched).toEqual([]);
  });

  it("names the choices when a last segment is shared", async () => {
    const { refusal } = await connect(folderOf({ ...KITCHEN, "meals/tea.md": doc("Scones.") }));
    expect(await refusal("kb_get", { name: "tea" })).toContain("drinks/tea or meals/tea");
  });

  it.each(["../private", ""])("finds nothing outside its folders for %j", async (name) => {
    const root = folderOf({ "private.md": doc("Not served."), "kb/tea.md": doc(TEA) });
    const { refusal } = await connect(join(root, "kb"));
    expect(await refusal("kb_get", { name })).toContain("kb_list");
  });
});

describe("kb_sections", () => {
  it("takes no heading from inside a code fence", async () => {
    const body = "# A\n````md\n```\n# no\n```\n# no\n````\n## C#\n~~~\n# no\n```\n~~~\n```inline```\n## B ##\n#tag";
    const { answer } = await connect(folderOf({ "a.md": doc(body) }));
    expect(await answer("kb_sections", { name: "a" })).toBe("# A\n## C#\n## B");
  });
});

describe("kb_search", () => {
  it.each([
    ["how long should I steep it?", "drinks/tea > Brewing\nSteep for three minutes."],
    ["grind beens", "drinks/espresso > Espresso\nGrind the beans finely."],
    ["cuppa", "drinks/tea > Tea\nLeaves and water."],
    ["sugar", "note\nNo sugar here."],
    ["bicycle", "Nothing matches. Try other words, or kb_list."],
  ])("puts the best section first for %j", async (query, first) => {
    const { answer } = await connect(folderOf({ ...KITCHEN, "note.md": doc("No sugar here.") }));
    expect((await answer("kb_search", { query })).split("\n\n")[0]).toBe(first);
  });
});

describe("the library", () => {
  it("reads nothing to register and list its tools", async () => {
    const missing = join(folderOf({}), "missing");
    const { client, refusal } = await connect(missing);
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toContain("kb_list");
    expect(await refusal("kb_list")).toContain(missing);
  });

  it("lets a later folder add and override documents, and skips other files", async () => {
    const own = folderOf({
      "drinks/tea.md": doc("Use a bag.", "description: Quick tea."),
      "bread.md": doc("Knead.", "description: A loaf."),
      ".#bread.md": "lock",
      "notes.txt": "plain",
    });
    const { answer } = await connect(folderOf(KITCHEN), own);
    expect(await answer("kb_list")).toBe("bread: A loaf.\ndrinks/espresso: A drink.\ndrinks/tea: Quick tea.");
    expect(await answer("kb_get", { name: "tea" })).toBe("Use a bag.");
  });

  it("returns a valid document while another is broken", async () => {
    const { answer } = await connect(folderOf({ ...KITCHEN, "README.md": "No front matter." }));
    expect(await answer("kb_get", { name: "tea" })).toBe(TEA);
  });

  it("reads a document with a BOM and CRLF like a clean one", () => {
    const windows = `\uFEFF${KITCHEN["drinks/tea.md"].replaceAll("\n", "\r\n")}`;
    const read = (files) => openLibrary([folderOf(files)]).get("tea");
    expect(read({ "drinks/tea.md": windows })).toEqual(read(KITCHEN));
  });

  it.each([
    ["# No front matter", "front matter is missing"],
    ["---\ndescription: Never closed.\n", "front matter is missing"],
    ["---\n---\n", "description"],
    [doc("Text.", "description: [unclosed"), "bad front matter"],
    [doc("Text.", "description: Fine.\nrelated: 3"), "related"],
  ])("names the file for %j, and recovers once it is fixed", async (text, problem) => {
    const folder = folderOf({ "bad.md": text });
    const { answer, refusal } = await connect(folder);
    const message = await refusal("kb_list");
    expect(message).toContain(join(folder, "bad.md"));
    expect(message).toContain(problem);
    writeFileSync(join(folder, "bad.md"), doc("Fixed."));
    expect(await answer("kb_get", { name: "bad" })).toBe("Fixed.");
  });
});
