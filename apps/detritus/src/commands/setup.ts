import { existsSync } from "node:fs";
import path from "node:path";
import { findProgram } from "@candyland/process";
import { Option } from "commander";
import { examples } from "../cli/help.ts";
import { stdout } from "../cli/output.ts";
import { installCommands } from "../hosts/command-files.ts";
import { type HostOptions, hostCommand, showReports } from "../hosts/host-command.ts";
import { changeHosts, type HostSetup } from "../hosts/host-setup.ts";
import { type HostName, hostNames, hostsOf } from "../hosts/hosts.ts";
import { installedCommands, invocation, serverCommand } from "../hosts/installation.ts";
import { registerServer } from "../hosts/server-registration.ts";
import type { Files } from "../hosts/slash-commands.ts";
import { type Home, homeOf } from "../sidecar/home.ts";
import { installTemporalSdk } from "../update/temporal-sdk.ts";

interface Options extends HostOptions {
  noticesHook?: boolean;
  temporal?: boolean;
}

const EDITOR_OPTIONS = ["host", "dryRun", "json", "noticesHook"];
const HOOK_OFFER = "To see Detritus's notices before each prompt in Claude Code: detritus setup --notices-hook";

export const command = hostCommand("setup")
  .summary("add the slash commands and knowledge tools to your editors")
  .description(
    "Register the MCP server and the slash commands with each of Claude Code, Codex, VS Code, Cursor and Windsurf " +
      "that is present. Settings are backed up first, your own commands stay, and it is safe to repeat.",
  )
  .option("--notices-hook", "in Claude Code, show notices before each prompt; a later setup keeps this")
  .option("--no-notices-hook", "remove that hook")
  .addOption(
    new Option("--temporal", "only install the Temporal adapter, which workers and --remote need").conflicts(
      EDITOR_OPTIONS,
    ),
  )
  .addHelpText("after", examples("setup --dry-run", "setup --host claude --host cursor", "setup --temporal"))
  .action(async (options: Options) => {
    const home = homeOf();
    if (options.temporal) return installTemporalSdk(home);
    const commands = installedCommands();
    const scope = { names: options.host ?? presentHosts(home), dryRun: options.dryRun ?? false };
    let offersHook = false;
    const reports = changeHosts(home, scope, (setup) => {
      const wantsHook = options.noticesHook ?? hasHook(setup);
      offersHook ||= takesHook(setup) && !wantsHook && options.noticesHook === undefined;
      return [
        ...registerServer(setup, serverCommand(home)),
        ...installCommands(setup, commands, wantsHook ? hookFiles() : {}),
      ];
    });
    showReports(reports, options, `No editor was found. Name one with --host: ${hostNames.join(", ")}.`);
    if (offersHook && !options.json) stdout.say(HOOK_OFFER);
  });

function presentHosts({ env }: Home): HostName[] {
  const hosts = hostsOf(env);
  return hostNames.filter(
    (name) => existsSync(hosts[name].folder) || hosts[name].programs.some((program) => findProgram(program, env)),
  );
}

const HOOKS_FILE = "hooks/hooks.json";
const TIMEOUT_SECONDS = 10;

/** Only Claude Code takes a plugin, and so a hook. */
const takesHook = ({ host }: HostSetup): boolean => host.commands.kind === "plugin";

const hasHook = ({ host, installed }: HostSetup): boolean =>
  path.join(host.commands.folder, HOOKS_FILE) in installed.files;

/** The hook that shows notices before a prompt. It is part of the plugin, so the user's settings are not touched. */
function hookFiles(): Files {
  const hook = { type: "command", command: `${invocation} notices --hook`, timeout: TIMEOUT_SECONDS };
  return { [HOOKS_FILE]: `${JSON.stringify({ hooks: { UserPromptSubmit: [{ hooks: [hook] }] } }, null, 2)}\n` };
}
