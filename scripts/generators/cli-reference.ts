import { type Command, Help } from "commander";
import { program as candyland } from "../../apps/candyland/src/flags.ts";
import { createProgram } from "../../apps/detritus/src/program.ts";
import { code, page, table } from "./markdown.ts";

const INTRODUCTION = `\`npm run generate\` writes this page from the programs' own help, which \`detritus help COMMAND\` prints.
See also the [exit codes](codes.md) and the [output for scripts](scripting.md).`;

const help = new Help();

const fullName = (command: Command): string =>
  command.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();

const withSubcommands = (command: Command): Command[] => [command, ...command.commands.flatMap(withSubcommands)];

const sentence = (text: string) => text.replace(/^[a-z]/, (first) => first.toUpperCase()).replace(/[^.]$/, "$&.");

/** The only way to read what `addHelpText` added is to have Commander print it. */
function examplesOf(command: Command): string {
  let printed = "";
  command.configureOutput({ writeOut: (text) => (printed += text) }).outputHelp();
  const lines = printed.match(/^Examples:\n((?: {2}.*\n)+)/m)?.[1];
  return lines ? `\`\`\`sh\n${lines.replace(/^ {2}/gm, "")}\`\`\`` : "";
}

function section(command: Command): string[] {
  const aliases = command.aliases().map(code).join(", ");
  const rows = [
    ...command.registeredArguments.map((each) => [code(help.argumentTerm(each)), help.argumentDescription(each)]),
    ...command.options
      .filter(({ hidden }) => !hidden)
      .map((each) => [code(help.optionTerm(each)), help.optionDescription(each)]),
  ];
  return [
    `${command.parent?.parent ? "###" : "##"} ${fullName(command)}`,
    code(`${fullName(command)} ${command.usage()}`) + (aliases && `. Also: ${aliases}.`),
    sentence(command.description()),
    table(["Argument or option", "Meaning"], rows),
    examplesOf(command),
  ];
}

export async function cliReference(): Promise<string> {
  const detritus = await createProgram();
  const index = detritus.commands.map((command) => [
    `[${code(command.name())}](#detritus-${command.name()})`,
    sentence(help.subcommandDescription(command)),
  ]);
  return page([
    "# CLI reference",
    INTRODUCTION,
    table(["Command", "Does"], index),
    ...[...withSubcommands(detritus), candyland].flatMap(section),
  ]);
}
