import type { Runtimes } from "../runtime.ts";
import { claudeRuntime } from "./claude/runtime.ts";

const builtIn = [claudeRuntime];

export const runtimes: Runtimes = () => builtIn;
