import type { Step } from "../scenario/scenario.ts";

/** Slow enough for a person to follow. */
export const think: Step = { sleep: 250 };
