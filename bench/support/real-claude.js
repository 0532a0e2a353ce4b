import { join } from "node:path";
import { root } from "../../scripts/workspace.js";

export const claude = join(root, "tests", "node_modules", ".bin", "claude");

/** claude's own prompt differs by model. */
export const modelChoice = process.env.BENCH_MODEL ? { ANTHROPIC_MODEL: process.env.BENCH_MODEL } : {};
