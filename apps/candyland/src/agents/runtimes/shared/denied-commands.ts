import { basename } from "node:path";
import { type Command, forEachChild, parse, type Redirect, type SyntaxNode } from "unbash";
import type { AgentLaunch } from "../../runtime.ts";

export type CommandRules = Pick<AgentLaunch, "access" | "forgeCommands"> & { sandbox: { isOn: boolean } };

/** A program's name, then its arguments, without their quotes. */
type Words = string[];

const SHELLS = ["sh", "bash", "dash", "ksh", "zsh"];
/** Programs that run the rest of their arguments as a command. */
const WRAPPERS = ["command", "env", "exec", "nice", "nohup", "stdbuf", "sudo", "time", "timeout", "xargs"];
/** Flags that may come before a subcommand, with their value in the next word. */
const FLAGS_WITH_VALUE = ["-C", "-c", "--git-dir", "--work-tree", "--namespace", "-R", "--repo", "--hostname"];
/** A forge's `api` command sends a GET unless a word starts with one of these flags. */
export const API_WRITING_FLAGS = "-X -iX --method -f -if -F -iF --field --raw-field --form --input".split(" ");
export const GIT_PUSH = "git push";

export const GIT_READING_VERBS = "log show diff status blame ls-files ls-tree rev-parse merge-base".split(" ");
const ALWAYS_READING = "basename cat cd cmp cut diff dirname echo grep head ls nl pwd stat tail tr true wc".split(" ");
/** Programs that only read unless they get an argument that matches. */
const READING_UNLESS = new Map([
  ["find", /^-(exec|ok|delete|fprint|fls)/],
  ["rg", /^--(pre|hostname-bin)/],
  ["sort", /^(-[^-]*o|--o|--co)/],
  ["sed", /^(?!-n$)-/],
  ["git", /^(-c$|--(output|config-env|exec-path))/],
]);
const PRINTS_LINES = /^\d+(,(\d+|\$))?p$/;

/**
 * Why an agent may not run this shell command, as a sentence for the agent, or undefined if it may. The sandbox guards
 * files but cannot guard a forge's login. These rules prevent only accidents: a script that the command runs is not read.
 */
export function denialOf(script: string, { access, forgeCommands, sandbox }: CommandRules): string | undefined {
  const nodes = nodesOf(script);
  const commands = nodes.flatMap((node) => (node.type === "Command" ? [wordsOf(node)] : []));
  const runs = (listed: string[]) => commands.flatMap(unwrapped).some((words) => isAnyOf(listed, words));

  const apis = forgeCommands.map(({ api }) => api);
  const isWritingFlag = (word: string) => API_WRITING_FLAGS.some((flag) => word.startsWith(flag));
  const writesToApi = (words: Words) => isAnyOf(apis, words) && words.some(isWritingFlag);
  const publishing = [GIT_PUSH, ...forgeCommands.flatMap((forge) => forge.publishing)];
  if (runs(publishing) || commands.flatMap(unwrapped).some(writesToApi)) {
    return "Only Candyland publishes, so an agent may not push, or write to a pull request or to a forge's API.";
  }
  if (access === "edit") return undefined;
  if (runs(forgeCommands.flatMap((forge) => forge.writing)))
    return "This role only reads, so it may not write to a forge.";
  if (sandbox.isOn) return undefined;

  const forgeReading = [...apis, ...forgeCommands.flatMap((forge) => forge.reading)];
  const onlyReads =
    !nodes.some(mayWrite) && commands.every((words) => isReading(words) || isAnyOf(forgeReading, words));
  if (onlyReads) return undefined;
  return "This role only reads and has no sandbox, so it may run only commands that read, such as cat, grep and git diff.";
}

/** Every node of the script, and of the scripts that it hands to a shell or to `eval`. */
function nodesOf(script: string): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  const visit = (node: SyntaxNode) => {
    nodes.push(node);
    forEachChild(node, visit);
    if (node.type !== "Command") return;
    for (const inner of unwrapped(wordsOf(node)).flatMap((words) => innerScriptOf(words) ?? [])) visit(parse(inner));
  };
  visit(parse(script));
  return nodes;
}

const wordsOf = ({ name, args }: Command): Words =>
  name ? [name.value, ...args.map((arg) => (arg.type === "Word" ? arg.value : arg.text))] : [];

const programOf = ([program = ""]: Words) => basename(program).replace(/\.exe$/, "");

function innerScriptOf(words: Words): string | undefined {
  if (programOf(words) === "eval") return words.slice(1).join(" ");
  const flag = words.findIndex((word) => /^-[a-z]*c[a-z]*$/.test(word));
  return SHELLS.includes(programOf(words)) && flag > 0 ? words[flag + 1] : undefined;
}

/** Each wrapper has flags of its own, so the command that it runs may begin at any word. */
const unwrapped = (words: Words): Words[] =>
  WRAPPERS.includes(programOf(words)) ? words.map((_, start) => words.slice(start)) : [words];

/** Whether the words begin with one of the listed commands, such as "gh pr merge", whatever flags come between. */
function isAnyOf(listed: string[], words: Words): boolean {
  const isOperand = (word: string, index: number) =>
    !word.startsWith("-") && !FLAGS_WITH_VALUE.includes(words[index] ?? "");
  const actual = [programOf(words), ...words.slice(1).filter(isOperand)];
  return listed.some((command) => command.split(" ").every((word, index) => word === actual[index]));
}

function isReading(words: Words): boolean {
  const [program = "", ...args] = words;
  // The inner script is judged by its own commands.
  if (SHELLS.includes(programOf(words))) return args.length === 2 && innerScriptOf(words) !== undefined;
  if (ALWAYS_READING.includes(program)) return true;
  const writingArgument = READING_UNLESS.get(program);
  if (!writingArgument || args.some((arg) => writingArgument.test(arg))) return false;
  if (program === "sed") return PRINTS_LINES.test(args.find((arg) => arg !== "-n") ?? "");
  const gitReading = GIT_READING_VERBS.map((verb) => `git ${verb}`);
  return program !== "git" || isAnyOf(gitReading, words);
}

/** A variable can make a reading program run another, and what did not parse cannot be judged. */
function mayWrite(node: SyntaxNode): boolean {
  if (node.type === "Script") return Boolean(node.errors?.length);
  if (node.type === "Redirect") return writesToFile(node);
  return node.type === "Assignment" || node.type === "Function";
}

function writesToFile({ operator, target }: Redirect): boolean {
  const file = target?.value ?? "";
  const copiesDescriptor = operator.endsWith("&") && /^(\d+|-)$/.test(file);
  return operator !== "<" && !copiesDescriptor && file !== "/dev/null";
}
