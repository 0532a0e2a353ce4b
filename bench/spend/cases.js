import { fixes } from "./project.js";

const [first, second] = fixes;
const overview = [{ bash: "git ls-files && cat README.md" }];

const commitmentOf = ({ id, request }) => ({ id, kind: "behaviour", statement: request, quote: request });
const builtOf = ({ request, proof }, commitmentId) => ({
  summary: "The fault is mended, and a new test shows it.",
  commitMessage: request,
  proofs: [{ commitmentId, ...proof }],
});

/** The run of one fix. Whoever builds it takes the steps that plain `claude` takes, and whoever judges reads the source. */
const runRules = (fix) => [
  {
    job: "plan",
    when: { instruction: fix.request },
    steps: [...fix.reading, ...fix.editing],
    report: {
      summary: "One task is enough.",
      commitments: [commitmentOf(fix)],
      tasks: [{ id: "main", title: fix.request, instruction: fix.request, files: ["**"], deps: [] }],
      built: builtOf(fix, fix.id),
    },
  },
  {
    job: "build",
    when: { instruction: fix.request },
    steps: [...fix.reading, ...fix.editing],
    report: builtOf(fix, "{{commitments.0.id}}"),
  },
  { job: "review", when: { instruction: fix.request }, steps: [{ bash: `cat ${fix.source}` }] },
];

const finding = {
  key: `bug:${first.source}`,
  title: first.request,
  evidence: 'parseDuration("1.5h") gives 18000.',
  classification: "bug",
  files: [first.source],
};

const smallRun = (key, { id, request }) => ({
  keys: [key],
  small: true,
  commitments: [{ id, kind: "behaviour", statement: request }],
});
const steering = (runs) => ({ runs, parallel: true, next: "finish", reason: "That is all." });

const questRules = [
  { job: "discover", steps: [...overview, ...first.reading], report: { summary: "One fault.", findings: [finding] } },
  {
    job: "steer",
    when: { findings: finding.key },
    steps: [{ bash: `cat ${first.source}` }],
    report: {
      decisions: [{ key: finding.key, decision: "accept", reason: "The pattern takes no decimal point." }],
      ...steering([smallRun(finding.key, first)]),
    },
  },
  { job: "steer", report: steering(fixes.map((fix, n) => smallRun(`task-${n + 1}`, fix))) },
];

const inRepos = [
  { ...first, repo: "app" },
  { ...second, repo: "site" },
];

const campaignRules = [
  {
    job: "research",
    steps: overview,
    report: {
      summary: "A library with one function in each file of src, and a test for each.",
      domains: [{ name: "public API", needed: true, reason: "One function gives a wrong result." }],
    },
  },
  {
    job: "brief",
    report: {
      goal: "{{intent}}",
      assumptions: [],
      questions: [],
      draftTasks: [],
      dependencies: [],
      sizing: "small",
      reviewRouting: [],
      commitments: inRepos.map((fix) => ({ ...commitmentOf(fix), repo: fix.repo })),
    },
  },
  {
    job: "decompose",
    report: {
      children: inRepos.map(({ id, request, repo }) => ({
        key: id,
        kind: "run",
        title: request,
        instruction: request,
        commitments: [id],
        deps: [],
        reason: "One line in one repo.",
        repo,
        small: true,
      })),
    },
  },
  {
    job: "intent-review",
    report: {
      verdicts: inRepos.map(({ id, repo, proof }) => ({
        commitmentId: id,
        verdict: "satisfied",
        evidence: [{ kind: "proof", repo, ...proof }],
      })),
      areas: [],
    },
  },
];

export const rules = [...fixes.flatMap(runRules), ...questRules, ...campaignRules];

/** Each delivers `fixes`, in as many of the `repos`. */
export const cases = {
  fix: { collection: "runs", input: { prompt: first.request }, fixes: [first] },
  list: {
    collection: "quests",
    input: { objective: "Mend these", tasks: fixes.map(({ request }) => `- ${request}`).join("\n") },
    fixes,
  },
  quest: { collection: "quests", input: { objective: "Find and mend one fault in the parsers" }, fixes: [first] },
  campaign: {
    collection: "campaigns",
    input: { input: inRepos.map(({ request, repo }) => `In ${repo}: ${request}.`).join("\n") },
    repos: inRepos.map(({ repo }) => repo),
    fixes: inRepos,
  },
};
