import { expect, test } from "vitest";
import { asksToCommit } from "./commit-request.ts";

test.each([
  "Commit logo.png.",
  "Add the attached logo.png to public/ and show it in the header",
  "Fix the header. Then put `design/logo.png` under assets/",
  "Add logo.png to the repository",
  "Put logo.png in templates/",
  "Commit logo.png. Do not commit anything else.",
  "Please check in\nlogo.png, and do the rest",
])("%j asks for the file to be committed", (words) => {
  expect(asksToCommit(words, "logo.png")).toBe(true);
});

test.each([
  "Add a header like logo.png to the page",
  "Copy logo.png exactly",
  "Add logo.png's colours to the theme",
  "Do not commit logo.png",
  "Don’t ever add logo.png to the repo",
  "Add logo.png to the page. Never commit logo.png.",
  "Commit old-logo.png",
  "Commit logo.png.bak",
  "Commit logoXpng",
  "Fix the crash, and add logo.png to .gitignore",
  "Add logo.png to web/.gitignore",
  "Put logo.png in context before you start",
  "Add logo.png to the repo's .gitignore",
  "Add logo.png to the report",
  "Copy logo.png to /tmp/ and measure it",
  "Save logo.png in a/b/ and add it to .gitignore",
  "Put logo.png in the temp folder",
  "Check in logo.png which colour the header has",
  "The hook fails when I stage and commit logo.png",
  "To reproduce: copy logo.png to uploads/",
  "Why did you commit logo.png last time?",
])("%j does not", (words) => {
  expect(asksToCommit(words, "logo.png")).not.toBe(true);
});

test.each([
  "On second thought, don't commit it",
  "Do not commit the attachments",
  "Never commit crash.log or logo.png",
  "logo.png must not be committed",
])("%j takes a request back", (words) => {
  expect(asksToCommit(words, "logo.png")).toBe(false);
});
