import { z } from "zod";
import { together } from "../../engine/execution.ts";
import { listOf } from "../../text.ts";
import type { Context } from "../context.ts";

const Marks = z.array(z.record(z.string(), z.string()));

/** Notes the state of the user's checkouts. The function that it returns reports what has changed since it last looked. */
export async function watchCheckouts(run: Context): Promise<(key: string) => Promise<void>> {
  // A checkout that cannot be read just now is no reason to hold the work up.
  const read = () =>
    together(run.repos.map(({ checkout }) => checkout.uncommitted().catch((): Record<string, string> => ({}))));
  let before = await run.step("checkouts/before", Marks, read);
  return async (key) => {
    before = await run.step(`${key}/checkouts`, Marks, read, (after) => {
      for (const [n, { spec }] of run.repos.entries()) {
        const changed = Object.entries(after[n] ?? {}).flatMap(([file, mark]) =>
          before[n]?.[file] === mark ? [] : [file],
        );
        if (changed.length === 0) continue;
        run.execution.notice(
          `Your checkout ${spec.path} changed while agents were at work: ${listOf(changed)}. ` +
            "If that was not you, an agent strayed there. The edits were left alone, and are not part of the result.",
        );
      }
    });
  };
}
