import { expect, test } from "vitest";
import { newAgent, scratchRecord } from "../../store/copies/fixtures/copied-run.ts";
import { Prompt } from "./prompt.ts";

const BRIEF = { job: "build", intent: "Greet.", instruction: "Greet.", feedback: [], commitMessage: "Greet" };
const answers = (observer) => observer.output({ kind: "agent.tool-call", data: { tool: "Bash", input: "{}" } });
const compacts = (observer) => observer.compacted();

/** Returns a function that starts a process of one agent, lets it do some things, and gives the fields that it was sent. */
function agentInConversation() {
  const { store, add } = scratchRecord();
  store.agents.insert(newAgent(add().id, "a-1", { conversation: "begun" }));
  return (brief, ...happenings) => {
    const prompt = new Prompt(store, store.agents.get("a-1"), brief);
    const observer = prompt.watching({ output() {} });
    for (const happen of happenings) happen(observer);
    store.transactions.run(() => {});
    return JSON.parse(prompt.text.split("\n")[2]);
  };
}

test("a conversation of which nothing is known gets the whole brief, and then only changes and removals", () => {
  const start = agentInConversation();

  expect(start(BRIEF, answers)).toEqual(BRIEF);
  expect(start({ ...BRIEF, commitMessage: undefined, round: 2 })).toEqual({ commitMessage: null, round: 2 });
});

test("a change that may have arrived is taken back", () => {
  const start = agentInConversation();
  start(BRIEF, answers);
  start({ ...BRIEF, commitMessage: "Wave", round: 2 });

  expect(start(BRIEF)).toEqual({ commitMessage: "Greet", round: null });
});

test.each([
  ["after", [answers, compacts]],
  ["before", [compacts, answers]],
])("a conversation that was compacted %s its first reply gets the whole brief, once", (_when, happenings) => {
  const start = agentInConversation();
  start(BRIEF, answers);
  start(BRIEF, ...happenings);

  expect(start(BRIEF, answers)).toEqual(BRIEF);
  expect(start(BRIEF)).toEqual({});
});

test("another job gets its whole brief", () => {
  const start = agentInConversation();
  start(BRIEF, answers);

  expect(start({ ...BRIEF, job: "repair" })).toEqual({ ...BRIEF, job: "repair" });
});
