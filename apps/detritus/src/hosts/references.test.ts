import { fileURLToPath } from "node:url";
import { openLibrary } from "@candyland/knowledge";
import { describe, expect, it } from "vitest";
import { slashCommands } from "./slash-commands.ts";

const library = openLibrary([fileURLToPath(new URL("../../../../packages/knowledge/doctrine", import.meta.url))]);
const slashNames = slashCommands(library.list()).map(({ name }) => name);
const modules = import.meta.glob(["../commands/*.ts", "!**/*.test.ts"], { eager: true, import: "command" });
const cli = { commands: Object.values(modules), options: [] };

/** What the text's code spans and blocks name that does not exist. */
function unknownIn(text) {
  const code = [...text.matchAll(/```\w*\n(.*?)```|`([^`\n]+)`/gs)].flatMap(([, block, span]) =>
    block ? block.split("\n") : span,
  );
  const isLauncherFlag = (flag) => ["run", "quest", "campaign"].some((name) => !unknownInCall(name, flag).length);
  const isAnotherProgramsFlag = (flag) => code.some((line) => /^(gh|git) /.test(line) && line.includes(flag));
  return code.flatMap((line) => {
    const [first, ...words] = line.split(" ");
    if (first === "detritus") return unknownInCall(...words);
    if (/^\/[a-z-]+$/.test(first)) return slashNames.includes(first.slice(1)) ? [] : first;
    if (first.startsWith("--")) return isLauncherFlag(first) || isAnotherProgramsFlag(first) ? [] : first;
    return [];
  });
}

function unknownInCall(...words) {
  let command = cli;
  while (command.commands.length > 0 && words.length > 0) {
    const word = words.shift();
    const subcommand = command.commands.find((candidate) => candidate.name() === word);
    if (!subcommand && command.registeredArguments?.length > 0) break;
    if (!subcommand) return [word];
    command = subcommand;
  }
  return words.filter((word) => /^--./.test(word) && !command.options.some(({ long }) => long === word));
}

describe.each(library.list())("$name", ({ body }) => {
  it("names only commands and flags that exist", () => {
    expect(unknownIn(body)).toEqual([]);
  });

  it("quotes only headings that exist", () => {
    for (const [, heading, name] of body.matchAll(/"([A-Z][^"]+)" (?:in|of) `([\w-]+\/[\w/-]+)`/g)) {
      expect(library.get(name).body).toContain(`# ${heading}\n`);
    }
  });
});

it("notices a command, a flag or a slash command that does not exist", () => {
  const text = "`detritus launch`, `detritus kb fetch`, `--fast`, `/raid`\n```sh\ndetritus run --scope x --detach\n```";
  expect(unknownIn(text)).toEqual(["launch", "fetch", "--fast", "/raid", "--scope"]);
});
