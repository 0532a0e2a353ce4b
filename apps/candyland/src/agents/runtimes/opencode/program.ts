import type { Env } from "@candyland/process";
import type { Settings } from "../../../config/settings/settings.ts";

export const INSTALL = "Install OpenCode (npm install -g opencode-ai), or set CANDYLAND_OPENCODE to its path.";
export const LOG_IN = "Run `opencode auth login`, or set the provider's API key.";
export const NAME_A_MODEL =
  "Name one as provider/model, with --model or as `model` in ~/.config/opencode/opencode.json. `opencode models` lists them.";

export const programOf = (settings: Settings, env: Env): string => env.CANDYLAND_OPENCODE || settings.opencode;
