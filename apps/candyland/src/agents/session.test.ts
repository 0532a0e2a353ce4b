import { expect, test } from "vitest";
import { scratchStore } from "../store/fixtures/scratch-store.ts";
import { AgentSession } from "./session.ts";

test("a report is refused if the user says more while it is examined", async () => {
  const { store, redactor, addWork } = scratchStore();
  const work = addWork();
  const tellMeanwhile = () => {
    store.told.add(work, { kind: "tell", text: "In French", findings: [] });
    return [];
  };
  const session = new AgentSession({
    // The scratch work has no real spec.
    store: { ...store, work: { input: () => ({ spec: { attachments: [] } }) } },
    redactor: redactor.of(work),
    work,
    agent: { doctrine: [] },
    brief: { doctrine: [] },
    assignment: { job: "review", validate: tellMeanwhile },
    watchdog: { pausedDuring: (wait) => wait() },
  });

  expect(await session.report({ summary: "Fine.", findings: [] })).toContain("The user has just said more");
  expect(session.outcome).toBeUndefined();
});
