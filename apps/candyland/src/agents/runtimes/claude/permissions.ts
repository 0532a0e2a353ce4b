import type { AgentLaunch } from "../../runtime.ts";
import { API_WRITING_FLAGS, GIT_PUSH, GIT_READING_VERBS } from "../shared/denied-commands.ts";
import { serverKeyOf } from "../shared/tools.ts";

const bash = (command: string) => `Bash(${command}:*)`;

/** Also with a flag, such as `--repo`, before the command's second or third word. */
function inAnyForm(command: string): string[] {
  const [program, noun, verb] = command.split(" ");
  return [bash(command), `Bash(${program} -* ${noun} ${verb}*)`, `Bash(${program} ${noun} -* ${verb}*)`];
}

/** A flag before the word `api` could be one that writes, so that form is denied whole. */
const apiWriting = (api: string) => [
  `Bash(${api.replace(" ", " -* ")} *)`,
  ...API_WRITING_FLAGS.flatMap((flag) => [`Bash(${api} ${flag}*)`, `Bash(${api} * ${flag}*)`]),
];

/** In a linked worktree claude runs no git command without a rule. A rule cannot hold every character of a path. */
function gitReadingIn(folders: string[]): string[] {
  const withFolder = folders.filter((folder) => !/[\s,()*]/.test(folder)).map((folder) => `git -C ${folder}`);
  return ["git", "git --no-pager", ...withFolder].flatMap((git) =>
    GIT_READING_VERBS.map((verb) => bash(`${git} ${verb}`)),
  );
}

/** The one way in which those commands write. */
const gitWritingToFile = ["Bash(git * --output=*)", "Bash(git * --output *)"];

/**
 * The sandbox guards files, so in it every tool call is allowed that no rule denies. It cannot guard a forge's login, and
 * the rules for that prevent only accidents. So do all rules when there is no sandbox.
 */
export function permissionsOf({ access, servers, userServers, cwd, readable, sandbox, forgeCommands }: AgentLaunch) {
  const publishing = [
    bash(GIT_PUSH),
    ...forgeCommands.flatMap(({ publishing, api }) => [...publishing.flatMap(inAnyForm), ...apiWriting(api)]),
  ];
  const mcp = [...servers, ...userServers].map(({ name }) => `mcp__${serverKeyOf(name)}`);
  // Any other mode refuses to edit files such as .npmrc. The rules still apply where a policy forbids this mode.
  const mode = sandbox.isOn ? "bypassPermissions" : "dontAsk";
  if (access === "edit") {
    const tools = ["Bash", "Read", "Edit", "Write"];
    return { mode, tools, allowed: [...mcp, "Bash", "Edit(./**)"], denied: publishing };
  }
  const web = access === "browse" ? ["WebFetch", "WebSearch"] : [];
  const forgeReading = forgeCommands.flatMap(({ reading, api }) => [...reading, api]).map(bash);
  // Denied outright, because the user's own settings may allow all of Bash.
  const forgeWriting = forgeCommands.flatMap(({ writing }) => writing.map(bash));
  // With no rule for Bash, claude runs the commands that it knows only read, such as cat, and refuses the rest.
  const shell = sandbox.isOn ? ["Bash"] : [...forgeReading, ...gitReadingIn([cwd, ...readable])];
  return {
    mode,
    // These two cost 4 KB a request, and are needed only where the shell may refuse a search.
    tools: ["Bash", "Read", ...(sandbox.isOn ? [] : ["Glob", "Grep"]), ...web],
    allowed: [...mcp, ...web, ...shell],
    denied: [...publishing, ...forgeWriting, ...(sandbox.isOn ? [] : gitWritingToFile)],
  };
}
