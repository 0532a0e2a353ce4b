import type { Runtimes } from "../runtime.ts";
import { claudeRuntime } from "./claude/runtime.ts";
import { codexRuntime } from "./codex/runtime.ts";

const builtIn = [claudeRuntime, codexRuntime];

export const runtimes: Runtimes = () => builtIn;
