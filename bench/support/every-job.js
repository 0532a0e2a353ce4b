const verify = ["test ! -e broken"];

/** A run, a quest and a campaign that between them start every job, when their agents follow `rules`. */
export const launches = {
  runs: { prompt: "Add a greeting", verify },
  quests: { objective: "Fix every typo", verify },
  campaigns: { input: "Say goodbye in every language", verify },
};

const writes = (file, text) => ({ write: { [file]: text } });
const finding = {
  key: "typo:words.txt",
  title: "Fix words.txt",
  evidence: "Seen.",
  classification: "typo",
  files: [],
};
const blocker = { severity: "blocker", file: "hello.txt", issue: "It does not name the world." };

/** A commit-msg hook that refuses the message of the run's one commit, but not those of its working commits. */
export const commitMsgHook = `#!/bin/sh\n! grep -qi "work in progress" "$1"\n`;

/** The run's coder breaks the check, its first review finds a blocker, and the hook refuses its message. */
const ofRun = [
  {
    job: "build",
    when: { intent: launches.runs.prompt },
    steps: [writes("hello.txt", "Hello\n"), writes("broken", "")],
    report: { summary: "It greets.", commitMessage: "Work in progress" },
  },
  { job: "repair", steps: [{ bash: "rm broken" }] },
  { job: "review", when: { intent: launches.runs.prompt, round: 1 }, report: { summary: "No.", findings: [blocker] } },
  { job: "fix", steps: [writes("hello2.txt", "Hello, world\n")] },
  { job: "reword", report: { commitMessage: "Add a greeting" } },
];

/** The campaign's child is a quest, from whose coder a question goes up through all four leads. */
const ofCampaign = [
  {
    job: "decompose",
    report: {
      children: [
        {
          key: "all",
          kind: "quest",
          title: "Say goodbye",
          instruction: "Find each language that lacks a goodbye, and add one.",
          commitments: ["c1"],
          deps: [],
          reason: "The languages must be found.",
        },
      ],
    },
  },
  { job: "build", when: { feedback: "Formal." }, steps: [writes("words.txt", "Goodbye\n")] },
  {
    job: "build",
    when: { intent: launches.campaigns.input },
    steps: [{ escalate: { kind: "technical", question: "Formal or familiar?" } }],
  },
  { job: "decide", when: { role: "intent-lead" }, report: { action: "answer", text: "Formal." } },
  { job: "decide", report: { action: "escalate", text: "That depends on what the user meant." } },
  {
    job: "intent-review",
    report: {
      verdicts: [
        { commitmentId: "c1", verdict: "satisfied", evidence: [{ kind: "diff", file: "words.txt", quote: "Goodbye" }] },
      ],
    },
  },
];

/** A quest has one finding, and ends after its run. */
const ofQuests = [
  { job: "discover", report: { summary: "One.", findings: [finding] } },
  {
    job: "steer",
    report: {
      decisions: { $each: "toTriage", key: "{{item}}", decision: "accept", reason: "Safe and in scope." },
      runs: [{ keys: [finding.key] }],
      parallel: true,
      next: "finish",
      reason: "That is all.",
    },
  },
  { job: "build", steps: [writes("words.txt", "Fixed\n")] },
];

export const rules = [...ofRun, ...ofCampaign, ...ofQuests];
