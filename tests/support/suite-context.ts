import { afterAll } from "vitest";
import type { Context } from "./world.ts";

/** Takes the place of a test's context for what a whole suite shares, which is then torn down after its last test. */
export function suiteContext(): Context {
  const cleanUps = [];
  afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp({ task: {} }))));
  return { onTestFinished: (cleanUp) => void cleanUps.push(cleanUp) };
}
