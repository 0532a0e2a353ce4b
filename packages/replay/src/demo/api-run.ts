import type { Rule } from "../scenario/scenario.ts";
import * as api from "./api-project.ts";
import { think } from "./pace.ts";

export const LIMIT_LOGINS = "Limit login attempts";

const tasks = [
  {
    id: "limit",
    title: "Count attempts per user",
    instruction: "Answer 429 to a user's sixth attempt within a minute, with a test.",
    files: ["src/rate-limiter.js", "src/login.js", "test/limit.test.js"],
    deps: [],
  },
  {
    id: "docs",
    title: "Document the login route's replies",
    instruction: "List the statuses of the login route, the new 429 included.",
    files: ["docs/api.md"],
    deps: [],
  },
];

const missingHeader = {
  severity: "blocker",
  file: "src/login.js",
  line: 6,
  issue: "docs/api.md promises a Retry-After header with a 429, but the route sends none.",
};

/** Two tasks run side by side, one's red check is repaired, and the reviewer finds where the two disagree. */
export const API_RUN: Rule[] = [
  {
    job: "plan",
    when: { instruction: LIMIT_LOGINS },
    steps: [think],
    report: { summary: "The limiter and its page share no files.", tasks },
  },
  {
    job: "build",
    when: { task: "limit" },
    steps: [
      think,
      {
        say: "Adding a sliding-window limiter in front of the password check.",
        write: {
          "src/rate-limiter.js": api.RATE_LIMITER_OFF_BY_ONE,
          "src/login.js": api.LOGIN_WITHOUT_RETRY_AFTER,
          "test/limit.test.js": api.LIMIT_TEST,
        },
      },
    ],
    report: { summary: "The login route allows each user five attempts a minute." },
  },
  {
    job: "build",
    when: { task: "docs" },
    steps: [think, { write: { "docs/api.md": api.API_PAGE } }, think],
    report: { summary: "Listed the replies of the login route." },
  },
  {
    job: "repair",
    steps: [think, { say: "The sixth attempt gets through.", write: { "src/rate-limiter.js": api.RATE_LIMITER } }],
    report: { summary: "The limiter compared with <= and so allowed one attempt too many." },
  },
  {
    job: "review",
    when: { instruction: LIMIT_LOGINS },
    times: 1,
    steps: [think],
    report: { summary: "The limit holds, but the route and its page disagree.", findings: [missingHeader] },
  },
  {
    job: "fix",
    steps: [
      think,
      { write: { "src/login.js": api.LIMITED_LOGIN, "test/limit.test.js": api.LIMIT_TEST_WITH_RETRY_AFTER } },
    ],
    report: { summary: "A 429 carries Retry-After, and the test checks it." },
  },
  {
    job: "review",
    when: { instruction: LIMIT_LOGINS },
    steps: [think],
    report: { summary: "The limit is tested, and the route does what its page says.", findings: [] },
  },
];
