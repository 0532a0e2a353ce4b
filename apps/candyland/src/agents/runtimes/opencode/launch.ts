import { dirname } from "node:path";
import type { UserServer } from "../../../config/settings/user-tools.ts";
import { Refusal } from "../../../errors.ts";
import { listOf } from "../../../text/strings.ts";
import type { AgentExit, AgentLaunch, AgentObserver } from "../../runtime.ts";
import { type AcpAgent, AcpClient } from "../acp/client.ts";
import { Conversation, createDataFolder, removeUnusedFolders } from "./conversation.ts";
import { redirectionOf } from "./destination.ts";
import { prepareEnvironment } from "./environment.ts";
import { userFolders } from "./folders.ts";
import { lendLogin } from "./login.ts";
import { OpencodeMonitor } from "./monitor.ts";
import { INSTALL, LOG_IN, NAME_A_MODEL, programOf } from "./program.ts";
import { editedPlugins, uneditedSettings } from "./project.ts";
import { newAddress, OpencodeServer } from "./server.ts";
import { defaultModel, providerOf, readUserConfig } from "./user-config.ts";

export async function launchOpencode(
  launch: AgentLaunch,
  observer: AgentObserver,
  signal: AbortSignal,
): Promise<AgentExit> {
  try {
    return (await refusalOfPlugins(launch)) ?? (await runProcess(launch, observer, signal));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { cause: "cannot-start", detail: error.message };
  }
}

/** A coder can run any code anyway, but its code must not run inside the program that judges its work. */
async function refusalOfPlugins(launch: AgentLaunch): Promise<AgentExit | undefined> {
  const edited = launch.access === "edit" ? [] : await editedPlugins(launch);
  if (edited.length === 0) return undefined;
  return {
    cause: "cannot-start",
    detail: `it would run plugins that this work has changed (${listOf(edited)}), which could answer in the model's place.`,
    remedy: "Stop this work, and retry it with another runtime for the roles that review.",
  };
}

async function runProcess(launch: AgentLaunch, observer: AgentObserver, signal: AbortSignal): Promise<AgentExit> {
  const projectFiles = await uneditedSettings(launch);
  // The worktree may be at another commit than the checkout that the launch looked at.
  const redirection = redirectionOf(launch.env, launch.model, projectFiles);
  if (redirection) return { cause: "cannot-start", detail: `${redirection.detail}.`, remedy: redirection.remedy };
  const config = readUserConfig(launch.env, projectFiles);
  const model = launch.model ?? defaultModel(config, launch.env);
  if (!model) return { cause: "bad-model", detail: "no model is named.", remedy: `${NAME_A_MODEL} Then retry.` };

  const data = createDataFolder(launch);
  // What cannot be removed now is tried again at the next launch.
  removeUnusedFolders(launch.env).catch(() => {});
  const server = await newAddress();
  const withModel = { ...launch, model, userServers: withUserFolders(launch) };
  const agent: AcpAgent = {
    command: {
      program: programOf(launch.settings, launch.env),
      args: ["acp", "--hostname", server.host, "--port", String(server.port)],
      env: await prepareEnvironment(launch, { config, model, dataHome: data.home, server }),
      install: INSTALL,
    },
    sessionId: Conversation.nullable().parse(launch.conversation)?.sessionId,
    hasSystemPrompt: true,
    logIn: `${LOG_IN} Then resume.`,
    monitor: (stop) =>
      new OpencodeMonitor(new OpencodeServer(server, launch.cwd), data.name, withModel, observer, stop),
  };
  const endLoan = lendLogin(launch.env, providerOf(model), data.path);
  return new AcpClient(agent, withModel, observer).run(signal).finally(endLoan);
}

/** A server that OpenCode starts would otherwise inherit the folders that stand in for the user's. */
function withUserFolders({ userServers, env }: AgentLaunch): UserServer[] {
  const { config, data } = userFolders(env);
  const folders = { XDG_CONFIG_HOME: dirname(config), XDG_DATA_HOME: dirname(data) };
  return userServers.map((server) => ({ ...server, env: { ...folders, ...server.env } }));
}
