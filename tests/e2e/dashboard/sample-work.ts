import { briefs, child, decomposes, judges, launchCampaign } from "../../flows/campaigns/scenario.ts";
import { discovers, finding, launchQuest, steers } from "../../flows/quests/scenario.ts";
import { plans, task } from "../../flows/runs/scenario.ts";

export const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';

export const titles = {
  shipped: "Rate-limit the public API",
  running: "Move sessions to Redis",
  failed: "Upgrade the image pipeline",
  unapproved: "Retry failed webhooks",
  blocked: "Add VAT to invoices",
  quest: "Remove dead code",
  campaign: "Let shoppers check out as guests",
};

const TEST_SCRIPT = `if [ -e broken ]; then echo "FAIL $(cat broken)"; exit 1; fi; echo "42 tests passed"\n`;
const BUCKET = `export class TokenBucket {
  #tokens = 60;

  take(): boolean {
    return this.#tokens-- > 0;
  }
}
`;
const CHECKOUT = `export function checkOut({ cart, account }) {
  if (!account) throw new Error("Sign in to check out");
  return { cart, email: account.email };
}
`;
const GUEST_CHECKOUT = `export function checkOut({ cart, account, email = account?.email }) {
  if (!email) throw new Error("An email address is needed");
  return { cart, email };
}
`;
const GUEST_TEST = `import assert from "node:assert/strict";
import { checkOut } from "../src/checkout.mjs";

try {
  assert.equal(checkOut({ cart: [], email: "ada@example.com" }).email, "ada@example.com");
  console.log("ok - a guest places an order");
} catch ({ message }) {
  console.log("not ok - a guest places an order\\n  " + message);
  process.exit(1);
}
`;
const RECEIPT = "Your receipt was sent to the email address on the order.";

const part = (id, title, deps = []) => task(id, { title, instruction: title, files: [`src/${id}.ts`], deps });
const planOf = (intent, summary, ...tasks) => ({ ...plans(), when: { intent }, report: { summary, tasks } });
const building = (when, ...steps) => ({ job: "build", when, steps });

const shipped = [
  planOf(
    titles.shipped,
    "Each API key gets a token bucket; a request over the limit gets 429.",
    part("bucket", "Add a token bucket"),
    part("limits", "Read limits from settings"),
    part("middleware", "Answer 429 over the limit", ["bucket", "limits"]),
    part("metrics", "Count refused requests", ["middleware"]),
  ),
  building(
    { task: "bucket" },
    { say: "I will see how the tests run before I write the bucket.", bash: "cat test.sh" },
    { say: MARKUP, write: { "src/bucket.ts": BUCKET } },
  ),
  building({ task: "limits" }, { write: { "src/limits.ts": "export const perMinute = 0;\n", broken: "limit is 0" } }),
  { job: "repair", when: { intent: titles.shipped }, steps: [{ bash: "rm broken" }] },
  {
    job: "review",
    when: { intent: titles.shipped },
    times: 1,
    report: {
      summary: "One defect must be fixed first.",
      findings: [{ severity: "blocker", file: "src/limits.ts", line: 1, issue: "A limit of 0 refuses every request." }],
    },
  },
  { job: "fix", steps: [{ write: { "src/limits.ts": "export const perMinute = 60;\n" } }] },
];

const running = [
  planOf(
    titles.running,
    "Sessions move behind a store that Redis backs.",
    part("store", "Add a Redis session store"),
    part("cookies", "Sign the session cookie"),
    part("login", "Use the store at login", ["store", "cookies"]),
    part("cleanup", "Drop the sessions table", ["login"]),
  ),
  building(
    { task: "login" },
    { say: "Both dependencies have landed. I will read them before I change the login.", bash: "cat src/store.ts" },
    { say: "The store has what I need. Login will write through it.", write: { "src/login.ts": "export {};\n" } },
    { say: "Now the tests, to see that existing sessions still work.", bash: "sh test.sh" },
    { waitFor: "never" },
  ),
];

const failed = [
  planOf(titles.failed, "Swap the resizer.", part("resize", "Swap the resizer")),
  building({ task: "resize" }, { write: { "src/resize.ts": "export {};\n", broken: "thumbnails lose their profile" } }),
  { job: "repair", when: { intent: titles.failed } },
];

const dead = (key, title, evidence) => finding(key, { title, evidence, classification: "dead-code", files: [key] });
const quest = [
  {
    ...discovers(
      1,
      dead("src/coupons.ts", "Delete the old coupon parser", "Nothing has imported it since coupons moved."),
      dead("src/export.ts", "Delete the CSV export", "No route calls it."),
    ),
    when: { tick: 1, intent: titles.quest },
  },
  steers(
    {
      decisions: [
        { key: "src/coupons.ts", decision: "accept", reason: "Unused and private." },
        { key: "src/export.ts", decision: "skip", reason: "A nightly job loads it by name." },
      ],
      runs: [{ keys: ["src/coupons.ts"] }],
    },
    { intent: titles.quest },
  ),
  building({ instruction: "coupon parser" }, { bash: "rm src/coupons.ts" }),
  {
    ...discovers(1, dead("receipt.md", "Send the receipt to the order's email", "It names the account.")),
    when: { tick: 1, intent: titles.campaign },
  },
  building({ instruction: "Send the receipt" }, { write: { "receipt.md": `${RECEIPT}\n` } }),
  steers(),
];

const commitments = [
  {
    id: "guest",
    kind: "behaviour",
    quote: "check out as guests",
    statement: "A shopper can place an order with only an email address",
  },
  { id: "receipt", kind: "text", quote: "as guests", statement: "The receipt page mentions no account" },
];
const QUESTION = "Where is a guest's email address kept?";
const campaign = [
  {
    ...briefs(commitments),
    report: {
      ...briefs(commitments).report,
      goal: "An order needs an email address, and no longer an account.",
      assumptions: ["Guests pay by card only."],
      questions: [{ question: "May a guest claim an order later?", answer: "Not in this campaign." }],
    },
  },
  decomposes([
    child("guest", { title: "Guest checkout", instruction: "Add guest checkout", reason: "One finite change." }),
    child("receipt", {
      kind: "quest",
      title: "Stop assuming an account",
      instruction: "Find code that assumes an account",
      deps: ["guest"],
      reason: "The places are not known yet.",
    }),
  ]),
  {
    ...building({ instruction: "Add guest checkout" }, { escalate: { kind: "technical", question: QUESTION } }),
    times: 1,
  },
  { job: "decide", when: { role: "tech-lead", question: QUESTION }, report: { action: "escalate", text: "Not mine." } },
  { job: "decide", when: { role: "campaign-lead" }, report: { action: "answer", text: "Keep it on the order." } },
  building(
    { instruction: "Add guest checkout" },
    { write: { "src/checkout.mjs": GUEST_CHECKOUT, "test/guest.test.mjs": GUEST_TEST } },
  ),
  judges(
    [
      {
        commitmentId: "guest",
        verdict: "satisfied",
        evidence: [
          { kind: "proof", command: "node test/guest.test.mjs", files: ["test/guest.test.mjs"] },
          { kind: "diff", file: "src/checkout.mjs", quote: "return { cart, email };" },
          { kind: "check", command: "sh test.sh" },
        ],
      },
      {
        commitmentId: "receipt",
        verdict: "satisfied",
        evidence: [{ kind: "diff", file: "receipt.md", quote: RECEIPT }],
      },
    ],
    {},
    { areas: [{ area: "Payments", reason: "Orders can now lack an account.", files: ["src/checkout.mjs"] }] },
  ),
];

const anyOtherTask = { job: "build", steps: [{ write: { "src/{{task.id}}.ts": "export {};\n" } }] };

export const sampleScenario = [...shipped, ...running, ...failed, ...quest, ...campaign, anyOtherTask];

/** Work in every state: some has shipped, some needs the user, and one run is still going. */
export async function createSampleWork(world) {
  const files = {
    "test.sh": TEST_SCRIPT,
    ".candyland.json": JSON.stringify({ verify: ["sh test.sh"], proof: "report" }),
    "src/checkout.mjs": CHECKOUT,
    "src/coupons.ts": "export const parse = (code) => code.trim();\n",
  };
  const folders = [(await world.repo({ name: "storefront", files })).path];
  const billing = await world.repo({ name: "billing", files });
  await billing.remote.refusePushes("Branches are frozen for the release.");

  const launched = {
    blocked: await world.launch({ prompt: titles.blocked, folders: [billing.path] }),
    unapproved: await world.launch({ prompt: titles.unapproved, folders, autonomyLevel: "L2" }),
    campaign: await launchCampaign(world, { input: titles.campaign, folders }),
    quest: await launchQuest(world, { objective: titles.quest, folders }),
    failed: await world.launch({ prompt: titles.failed, folders }),
    shipped: await world.launch({ prompt: titles.shipped, folders }),
  };
  const samples = {};
  for (const [name, { id }] of Object.entries(launched)) samples[name] = await world.sidecar.waitUntilEndedOrHeld(id);
  samples.running = await world.launch({ prompt: titles.running, folders, costCap: 1 });
  await world.waitForAgent({ waitingFor: "never" });
  return samples;
}
