import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { cleanEnvironment } from "../clean-environment.ts";
import { commitFiles, git } from "../git.ts";
import { SCENARIO_VARIABLE, Stage } from "../scenario/stage.ts";
import { PROJECT } from "./project.ts";
import { INSTRUCTION, SCENARIO } from "./story.ts";

/** Makes the sample repo and its scenario in `folder`. Work launched in `env` touches nothing outside it. */
export async function prepareDemo(
  folder: string,
  scriptedAgentPath: string,
): Promise<{ repo: string; instruction: string; env: Record<string, string> }> {
  const env = {
    ...cleanEnvironment(folder),
    CANDYLAND_CLAUDE: scriptedAgentPath,
    [SCENARIO_VARIABLE]: Stage.create(folder, SCENARIO).scenarioFile,
  };
  const repo = join(folder, "doorman");
  mkdirSync(repo);
  await git(repo, env, "init", "--quiet", "--initial-branch", "main");
  await git(repo, env, "config", "user.name", "Demo");
  await git(repo, env, "config", "user.email", "demo@example.com");
  await commitFiles(repo, env, PROJECT, "Add the login route");
  return { repo, instruction: INSTRUCTION, env };
}
