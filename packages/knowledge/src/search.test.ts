import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { parseDocument } from "./document.ts";
import { FOR_COMMANDS, HELD_OUT, IN_DOCTRINE_WORDS, TUNING } from "./fixtures/search-questions.ts";
import { openLibrary } from "./index.ts";
import { search } from "./search.ts";

describe("in the built-in doctrine", () => {
  const docs = openLibrary([fileURLToPath(new URL("../doctrine", import.meta.url))]).list();
  const placeOf = ([question, ...answers]) => search(docs, question).findIndex(({ name }) => answers.includes(name));

  // Each floor is a little under what was measured, so that rewording one document does not fail it.
  it.each([
    { kind: "held-out questions", questions: HELD_OUT, first: 14, firstThree: 22 },
    { kind: "tuning questions", questions: TUNING, first: 21, firstThree: 23 },
    { kind: "questions in its own words", questions: IN_DOCTRINE_WORDS, first: 16, firstThree: 19 },
    { kind: "requests for a command", questions: FOR_COMMANDS, first: 20, firstThree: 24 },
  ])("$kind find their documents", { timeout: 60_000 }, ({ questions, first, firstThree }) => {
    const places = questions.map(placeOf);
    expect(places.filter((place) => place === 0).length).toBeGreaterThanOrEqual(first);
    expect(places.filter((place) => place >= 0 && place < 3).length).toBeGreaterThanOrEqual(firstThree);
  });

  it.each([
    ["/orchestrate", "flows/attended/orchestrate"],
    ["/o", "flows/attended/o"],
    ["How do I use /task?", "flows/attended/task"],
    ["Tell me about `/detritus:tasks`.", "flows/attended/tasks"],
    ["what does the run command do", "flows/attended/run"],
    [" Checkout ", "flows/attended/checkout"],
    ["core/build", "core/build"],
  ])("%j puts the document that it names first", (query, name) => {
    expect(search(docs, query)[0].name).toBe(name);
  });
});

describe("a search", () => {
  const hits = (bodies, query) => {
    const parse = ([name, body]) => parseDocument(name, `---\ndescription: Notes.\n---\n${body}`, name);
    return search(Object.entries(bodies).map(parse), query);
  };
  const names = (bodies, query) => hits(bodies, query).map(({ name }) => name);

  it("prefers the rules to a command's steps only for a question", () => {
    const bodies = { "flows/brew": "Steep the tea.", "core/rules": "Steep the tea in a warm pot." };
    expect(names(bodies, "how long do I steep tea")).toEqual(["core/rules", "flows/brew"]);
    expect(names(bodies, "steep tea")).toEqual(["flows/brew", "core/rules"]);
  });

  it.each(["socket in /run/user", "socket in src/run", "socket in /run.sh"])("takes no command from %j", (query) => {
    expect(names({ "flows/run": "Start.", sockets: "A socket is in /run/user or src/run, by run.sh." }, query)[0]).toBe(
      "sockets",
    );
  });

  it("gives every document's best section before any second best", () => {
    const found = hits({ long: "# Tea\nTea.\n## More\nTea, tea.", short: "Milk, sugar, lemon and tea." }, "tea");
    expect(found.map(({ name }) => name)).toEqual(["long", "short", "long"]);
  });

  it("corrects only a word that no document has", () => {
    expect(names({ one: "Stash it.", two: "A slash." }, "stash")).toEqual(["one"]);
    expect(names({ two: "A slash." }, "stash")).toEqual(["two"]);
  });

  it.each(["cafe", "CAFÉ", "cafe\u0301", "«café»?!", "crème"])("ignores the accents and punctuation of %j", (query) => {
    const bodies = { menu: "Water.\n\nThe café has creme.", other: "Water." };
    expect(hits(bodies, query)).toEqual([{ name: "menu", section: "", excerpt: "The café has creme." }]);
  });

  it.each(["", "  ", "?!*(", "what is it", "I don’t, we've"])("finds nothing for %j", (query) => {
    expect(hits({ one: "What is it? I don't know, we've left." }, query)).toEqual([]);
  });

  it("reads only the start of a very long query", () => {
    expect(names({ one: "Tea.", two: "Milk." }, `tea ${"x".repeat(1_000_000)} milk`)).toEqual(["one"]);
  });
});
