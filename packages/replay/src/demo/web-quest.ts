import type { Rule } from "../scenario/scenario.ts";
import { think } from "./pace.ts";
import { provedBy, testProof } from "./proofs.ts";
import * as web from "./web-project.ts";

const findings = ["sign-in", "unlock"].map((form) => ({
  key: `lockout:${form}`,
  title: `The ${form} form calls a lockout a wrong password`,
  evidence: `src/${form}.js:2 gives the same message for every status but 200.`,
  classification: "misleading-error",
  files: [`src/${form}.js`],
}));

/** A run of one task and one commitment, which share their `id`. Its instruction holds `quote`. */
interface SmallRun {
  id: string;
  quote: string;
  title: string;
  statement: string;
  summary: string;
  files: Record<string, string>;
  testFile: string;
}

const proofsOf = ({ id, testFile }: SmallRun) => [{ commitmentId: id, ...testProof(testFile) }];

function rulesOf(run: SmallRun): Rule[] {
  const { id, quote, title, statement, summary, files, testFile } = run;
  const commitments = [{ id, kind: "behaviour", statement, quote }];
  const tasks = [{ id, title, instruction: summary, files: Object.keys(files), deps: [] }];
  const review = {
    summary: "The change does what was asked.",
    findings: [],
    verdicts: [provedBy(id, testFile, "web")],
  };
  return [
    { job: "plan", when: { instruction: quote }, report: { summary, commitments, tasks } },
    { job: "build", when: { task: id }, steps: [think, { write: files }], report: { summary, proofs: proofsOf(run) } },
    { job: "review", when: { instruction: quote }, report: review },
  ];
}

const explainLockout: SmallRun = {
  id: "forms",
  quote: "calls a lockout a wrong password",
  title: "Explain a lockout on both forms",
  statement: "Every form explains a lockout",
  summary: "Both forms share one message for a 429, and it is fully tested.",
  files: web.LOCKOUT_EXPLAINED,
  testFile: "test/lockout.test.js",
};

/** A quest finds the forms and fixes them in one run, whose first test is fake and whose message leaves out the wait. */
export const WEB_QUEST: Rule[] = [
  {
    job: "refine",
    report: {
      objective: "Every form that asks for a password explains a lockout.",
      scope: "The forms in src/.",
      strategy: "Share one message between the forms.",
      safety: "Leave the messages for other replies as they are.",
      verify: [],
      stopWhen: "No form takes a 429 for a wrong password.",
    },
  },
  { job: "discover", when: { tick: 1 }, steps: [think], report: { summary: "Two forms misread a 429.", findings } },
  {
    job: "steer",
    report: {
      decisions: findings.map(({ key }) => ({
        key,
        decision: "accept",
        reason: "It takes a 429 for a wrong password.",
      })),
      runs: [{ keys: findings.map(({ key }) => key) }],
      parallel: false,
      next: "finish",
      reason: "Both forms need the same message, and no other asks for a password.",
    },
  },
  ...rulesOf(explainLockout),
  {
    job: "fix",
    when: { instruction: explainLockout.quote },
    steps: [think, { say: "My test never called the forms.", write: { [explainLockout.testFile]: web.LOCKOUT_TEST } }],
    report: { summary: "The test now sends a 429 to both forms.", proofs: proofsOf(explainLockout) },
  },
];

export const WEB_REMEDY: Rule[] = rulesOf({
  id: "wait",
  quote: "Put the seconds from Retry-After in the message",
  title: "Put the wait in the lockout message",
  statement: "The message gives the wait",
  summary: "The message takes its seconds from Retry-After.",
  files: web.WAIT_SHOWN,
  testFile: "test/wait.test.js",
});
