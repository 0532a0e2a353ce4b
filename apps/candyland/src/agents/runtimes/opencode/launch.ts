import { dirname, join } from "node:path";
import type { UserServer } from "../../../config/settings/user-tools.ts";
import { Refusal } from "../../../errors.ts";
import type { AgentExit, AgentLaunch, AgentObserver } from "../../runtime.ts";
import { type AcpAgent, AcpClient } from "../acp/client.ts";
import { Conversation, createDataFolder, removeUnusedFolders } from "./conversation.ts";
import { prepareEnvironment } from "./environment.ts";
import { userFolders } from "./folders.ts";
import { lendLogin } from "./login.ts";
import { OpencodeMonitor } from "./monitor.ts";
import { INSTALL, LOG_IN, NAME_A_MODEL, programOf } from "./program.ts";
import { newAddress, OpencodeServer } from "./server.ts";
import { defaultModel, PROJECT_FILES, providerOf, readUserConfig, type UserConfig } from "./user-config.ts";

export async function launchOpencode(
  launch: AgentLaunch,
  observer: AgentObserver,
  signal: AbortSignal,
): Promise<AgentExit> {
  let config: UserConfig;
  try {
    config = readUserConfig(launch.env, await uneditedProjectFiles(launch));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { cause: "cannot-start", detail: error.message };
  }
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
    monitor: (stop) => new OpencodeMonitor(new OpencodeServer(server), data.name, withModel, observer, stop),
  };
  const endLoan = lendLogin(launch.env, providerOf(model), data.path);
  return new AcpClient(agent, withModel, observer).run(signal).finally(endLoan);
}

/** Settings can name another model's address, so a coder's edit of them could answer for its reviewer. */
async function uneditedProjectFiles({ cwd, isUnedited }: AgentLaunch): Promise<string[]> {
  const areUnedited = await Promise.all(PROJECT_FILES.map(isUnedited));
  return PROJECT_FILES.filter((_, index) => areUnedited[index]).map((file) => join(cwd, file));
}

/** A server that OpenCode starts would otherwise inherit the folders that stand in for the user's. */
function withUserFolders({ userServers, env }: AgentLaunch): UserServer[] {
  const { config, data } = userFolders(env);
  const folders = { XDG_CONFIG_HOME: dirname(config), XDG_DATA_HOME: dirname(data) };
  return userServers.map((server) => ({ ...server, env: { ...folders, ...server.env } }));
}
