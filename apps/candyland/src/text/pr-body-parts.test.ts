import { expect, test } from "vitest";
import { part, partWithout, readPart, updatedBody, withoutTicks } from "./pr-body-parts.ts";

const bodyOf = (description, evidence) => `${part("description", description)}\n\n${part("evidence", evidence)}`;
const first = bodyOf("Adds a limit.\n\n- [ ] I have signed the CLA", "Checked at aaa.");
const second = bodyOf("Adds a limit of $& five.\n\n- [ ] I have signed the CLA", "Checked at bbb.");

test("parts that nobody has edited are replaced, also after a browser has saved them with CRLF", () => {
  expect(updatedBody(first, second)).toBe(second);
  expect(updatedBody(first.replaceAll("\n", "\r\n"), second).replaceAll("\r", "")).toBe(second);
});

test("text around the parts stays, and so does a tick", () => {
  const edited = (body) => `Grüße, @ops\n\n${body.replace("[ ]", "[x]")}\n\nDeploy on Monday.`;
  expect(updatedBody(edited(first), second)).toBe(edited(second));
});

test("a ticked line that the new description lacks goes at its end, and is no edit", () => {
  const fresh = bodyOf("New.\n\n- [ ] Documentation", "Checked.");
  const body = updatedBody(bodyOf("Old.\n\n- [ ] Docs", "Checked.").replace("[ ]", "[x]"), fresh);
  expect(readPart(body, "description")).toMatchObject({
    text: "New.\n\n- [ ] Documentation\n\n- [x] Docs",
    isEdited: false,
  });
  expect(updatedBody(body, fresh)).toBe(body);
});

test("of two boxes with the same words, only the ticked one stays ticked", () => {
  const fresh = part("description", "Tested?\n- [ ] Yes\n\nBreaking?\n- [ ] Yes");
  const ticked = fresh.replace("[ ]", "[x]");
  expect(updatedBody(ticked, fresh)).toBe(ticked);
});

test("an edited description stays as it is, and the evidence is still replaced", () => {
  const body = updatedBody(first.replace("a limit", "rate limiting"), second);
  expect(readPart(body, "description")).toMatchObject({
    text: expect.stringContaining("rate limiting."),
    isEdited: true,
  });
  expect(readPart(body, "evidence")).toMatchObject({ text: "Checked at bbb.", isEdited: false });
});

test("what a person wrote among the evidence is kept once, however often it is replaced", () => {
  const body = updatedBody(first.replace("aaa.", "aaa.\nI also tried it on staging."), second);
  expect(body).toContain(`I also tried it on staging.\n\n${part("evidence", "Checked at bbb.")}`);
  expect(body).not.toContain("aaa");
  expect(updatedBody(body, second)).toBe(body);
});

test("a person's row keeps the head of its table, and their code block its fences", () => {
  const [head, block] = ["| Check | Result |\n| --- | --- |", "```\nit works\n\nhere too\n```"];
  const evidence = `Checked.\n\n${head}\n| test | passed |\n\n\`\`\`text\nok\n\`\`\`\n\nThe end.`;
  const edited = part("evidence", evidence)
    .replace("passed |", "passed |\n| staging | fine |")
    .replace("end.", `end.\n\n${block}`);
  const fresh = part("evidence", "New.");
  expect(updatedBody(edited, fresh)).toBe(`${head}\n| staging | fine |\n\n${block}\n\n${fresh}`);
});

test("a line of Candyland's can be taken out of a part, and a person's stays", () => {
  const body = part("notes", "Closes #1\n\nDraft: red.\n\nRelease first.").replace("first.", "first.\nAsk Zoë.");
  expect(updatedBody(body, partWithout(body, "notes", ["Draft: red.", "Ask Zoë."]))).toBe(
    `Ask Zoë.\n\n${part("notes", "Closes #1\n\nRelease first.")}`,
  );
  expect(partWithout(body, "notes", ["Draft: other."])).toBe("");
});

test("the headline is replaced, or added above a line on which a person has written", () => {
  const [before, after] = ["**0 of 1 commitment met; 1 unproved**\n\n", "**2 of 2 commitments met: 2 proved**\n\n"];
  expect(updatedBody(before + first, after + second)).toBe(after + second);
  expect(updatedBody(`Wrong: ${before}${first}`, after + second)).toBe(`${after}Wrong: ${before}${second}`);
});

test.for(["\n", "\r\n"])("the headline is replaced wherever it is a line of its own outside code (%j)", (newline) => {
  const [before, after] = ["**1 of 1 commitment met: 1 proved**", "**1 of 2 commitments met: 1 proved; 1 missed**"];
  const around = (headline) =>
    `Please merge soon.\n\n\`\`\`\n${before}\n\`\`\`\n\n    ${before}\n\n${headline} `.replaceAll("\n", newline);
  expect(updatedBody(around(before), `${after}\n\n`)).toBe(around(after));
});

test.for([
  ["Try:\n\n```sh\nmake", "\n```"],
  ["~~~~\n```", "\n~~~~"],
  ["    indented code", ""],
])("a part is appended outside the code of %j, which stays as it is", ([theirs, closing]) => {
  const fresh = part("evidence", "Checked.");
  expect(updatedBody(theirs, fresh)).toBe(`${theirs}${closing}\n\n${fresh}`);
});

test("a person's code that moves out of a part keeps its indent, and is closed", () => {
  const fresh = part("evidence", "New.");
  const edited = part("evidence", "Old.").replace("Old.", "    /merge\n\nOld.\n```\nopen");
  expect(updatedBody(edited, fresh)).toBe(`    /merge\n\n\`\`\`\nopen\n\`\`\`\n\n${fresh}`);
});

test("someone else's body gets the evidence, and no description", () => {
  expect(updatedBody("My own words.", second)).toBe(`My own words.\n\n${part("evidence", "Checked at bbb.")}`);
});

test("every form of a ticked box is unticked, and nothing else", () => {
  const boxes = "- [x] a\n  * [X] b\n1. [x] c\n> - [x] d\n- - [x] e\nlist[x] stays";
  expect(withoutTicks(boxes)).toBe("- [ ] a\n  * [ ] b\n1. [ ] c\n> - [ ] d\n- - [ ] e\nlist[x] stays");
});
