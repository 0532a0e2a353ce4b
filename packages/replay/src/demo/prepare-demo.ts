import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { cleanEnvironment } from "../clean-environment.ts";
import { commitFiles, type Files, git } from "../git.ts";
import { SCENARIO_VARIABLE, ScenarioState } from "../scenario/scenario-state.ts";
import * as api from "./api-project.ts";
import { unhurried } from "./pace.ts";
import { INTENT, SCENARIO } from "./story.ts";
import * as web from "./web-project.ts";

/** Makes the sample repos and their scenario in `folder`. Work launched in `env` touches nothing outside it. */
export async function prepareDemo(
  folder: string,
  scriptedAgentPath: string,
  { isWatched = false } = {},
): Promise<{ repos: string[]; intent: string; env: Record<string, string> }> {
  const env = {
    ...cleanEnvironment(folder),
    CANDYLAND_CLAUDE: scriptedAgentPath,
    // The output names the model, and no real one works here.
    CANDYLAND_MODEL: "scripted",
    // The demo runs only its own scripts, and must work before anything else is installed.
    CANDYLAND_SANDBOX: "off",
    [SCENARIO_VARIABLE]: ScenarioState.create(folder, isWatched ? unhurried(SCENARIO) : SCENARIO).scenarioFile,
  };

  async function createRepo(name: string, files: Files, subject: string): Promise<string> {
    const repo = join(folder, name);
    mkdirSync(repo);
    await git(repo, env, "init", "--quiet", "--initial-branch", "main");
    await git(repo, env, "config", "user.name", "Demo");
    await git(repo, env, "config", "user.email", "demo@example.com");
    await commitFiles(repo, env, files, subject);
    return repo;
  }

  const repos = await Promise.all([
    createRepo("api", api.FILES, "Add the login route"),
    createRepo("web", web.FILES, "Add the password forms"),
  ]);
  return { repos, intent: INTENT, env };
}
