import type { JsonObject, Rule, Scenario } from "../scenario/scenario.ts";
import { API_RUN, LIMIT_LOGINS } from "./api-run.ts";
import { think } from "./pace.ts";
import { provedBy } from "./proofs.ts";
import { WEB_QUEST, WEB_REMEDY } from "./web-quest.ts";

export const INTENT = "Stop password guessing, and tell locked-out people how long to wait";

const behaviour = (id: string, repo: string, statement: string, quote: string) => ({
  id,
  repo,
  kind: "behaviour",
  statement,
  quote,
});

const apiCommitments = [
  behaviour("limit", "api", "A sixth try in a minute gets 429", "Stop password guessing"),
  behaviour("retry-after", "api", "A 429 carries Retry-After", "how long to wait"),
];

const webCommitments = [
  behaviour("forms", "web", "Every form explains a lockout", "tell locked-out people"),
  behaviour("wait", "web", "The message gives the wait", "how long to wait"),
];

const brief = (goal: string, commitments: JsonObject[]) => ({
  goal,
  assumptions: ["The API runs as one process, so attempts can be counted in memory."],
  questions: [{ question: "How many attempts are too many?", answer: "More than five a minute for one user." }],
  draftTasks: [],
  dependencies: [],
  sizing: "small",
  reviewRouting: ["authentication"],
  commitments,
});

const firstRound: JsonObject[] = [
  {
    key: "limit-logins",
    kind: "run",
    repo: "api",
    title: LIMIT_LOGINS,
    instruction: "Allow each user five attempts a minute, answer the sixth with 429, and document it.",
    commitments: ["limit", "retry-after"],
    deps: [],
    reason: "One route, and a known change.",
  },
  {
    key: "explain-lockouts",
    kind: "quest",
    repo: "web",
    title: "Explain lockouts on every form",
    instruction: "Find each form that asks for a password, and make it explain a 429.",
    commitments: ["forms", "wait"],
    deps: [],
    reason: "The forms have to be found first.",
  },
];

const remedy = {
  key: "show-wait",
  kind: "run",
  repo: "web",
  title: "Show how long to wait",
  instruction: "Put the seconds from Retry-After in the message of src/lockout.js.",
  commitments: ["wait"],
  deps: [],
  reason: "The intent review found the one line at fault.",
};

const metAtOnce = [
  provedBy("limit", "test/limit.test.js", "api"),
  provedBy("retry-after", "test/retry-after.test.js", "api"),
  provedBy("forms", "test/lockout.test.js", "web"),
];

const waitMissed = {
  commitmentId: "wait",
  verdict: "missed",
  evidence: [{ kind: "note", text: 'The message says "later" and ignores Retry-After.' }],
};

const waitKept = provedBy("wait", "test/wait.test.js", "web");

const researchOfApi = {
  summary: "The API has one login route.",
  domains: [
    { name: "backend", needed: true, reason: "The login route counts no attempts." },
    { name: "deployment", needed: false, reason: "No new service or setting." },
  ],
};

const researchOfWeb = {
  summary: "The forms show the login route's replies.",
  domains: [{ name: "UI", needed: true, reason: "The forms know only a wrong password." }],
};

/** The first brief forgets the forms, and the first result forgets the wait. A gate and a review catch each. */
const campaign: Rule[] = [
  { job: "research", when: { repo: "api" }, report: researchOfApi },
  { job: "research", report: researchOfWeb },
  { job: "brief", times: 1, steps: [think], report: brief("Limit login attempts.", apiCommitments) },
  {
    job: "gate",
    times: 1,
    steps: [think],
    report: { passed: false, reasons: ["People must be told how long to wait, but no commitment covers the forms."] },
  },
  {
    job: "brief",
    steps: [think, think],
    report: brief("Limit login attempts, and explain a lockout.", [...apiCommitments, ...webCommitments]),
  },
  { job: "decompose", when: { round: 1 }, steps: [think], report: { children: firstRound } },
  {
    job: "intent-review",
    when: { round: 1 },
    steps: [think],
    report: { verdicts: [...metAtOnce, waitMissed] },
  },
  { job: "decompose", steps: [think, think], report: { children: [remedy] } },
  {
    job: "intent-review",
    steps: [think],
    report: {
      verdicts: [...metAtOnce, waitKept],
      areas: [{ area: "authentication", reason: "The limiter decides who may log in.", files: ["src/login.js"] }],
    },
  },
];

export const SCENARIO: Scenario = { rules: [...campaign, ...WEB_REMEDY, ...WEB_QUEST, ...API_RUN] };
