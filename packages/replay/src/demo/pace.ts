import type { Scenario, Step } from "../scenario/scenario.ts";

/** Slow enough for a person to follow in a terminal. */
export const think: Step = { sleep: 250 };

/** Slow enough to look around the dashboard while agents are still at work. */
const ponder: Step = { sleep: 1500 };

export const unhurried = ({ rules, ...scenario }: Scenario): Scenario => ({
  ...scenario,
  rules: rules.map((rule) => ({ ...rule, steps: rule.steps?.map((step) => (step === think ? ponder : step)) })),
});
