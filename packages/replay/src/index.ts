export { BareRepo } from "./bare-repo.ts";
export { cleanEnvironment } from "./clean-environment.ts";
export { commitFiles, type Files, git, writeFiles } from "./git.ts";
export { FakeGitHub } from "./github/fake-github.ts";
export { readAgentLog } from "./scenario/agent-log.ts";
export type { Rule, Scenario } from "./scenario/scenario.ts";
export { SCENARIO_VARIABLE, Stage } from "./scenario/stage.ts";
export { startScriptedChat } from "./scripted-model/scripted-chat.ts";
export { startScriptedModel } from "./scripted-model/scripted-model.ts";
