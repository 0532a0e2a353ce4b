import { randomBytes } from "node:crypto";
import {
  type Brief,
  type CheckInput,
  type Escalation,
  type EventBody,
  explainIssues,
  limits,
} from "@candyland/contracts";
import type { Doc } from "@candyland/knowledge";
import { type Redactor, stringsIn } from "../config/secrets/redactor.ts";
import type { Lifecycle } from "../engine/lifecycle.ts";
import type { InSandbox } from "../sandbox/worktree-sandbox.ts";
import type { Store } from "../store/store.ts";
import type { AgentRow } from "../store/tables/agents.ts";
import type { WorkRow } from "../store/tables/work.ts";
import { excerpt } from "../text/strings.ts";
import type { AgentWorkspace, Assignment, CheckOutcome, Outcome } from "./assignment.ts";
import { type JobName, jobs, type ReportOf, Warnings } from "./jobs.ts";
import type { Mailbox } from "./mailbox.ts";
import type { Watchdog } from "./process/watchdog.ts";
import { quotedAttachmentProblems } from "./quoted-attachments.ts";
import { warnUser } from "./warnings.ts";

const REFUSAL_CHARACTERS = 8000;
const LEDGER_ROWS = 300;

interface AgentSessionDeps<J extends JobName> {
  store: Store;
  lifecycle: Lifecycle;
  redactor: Redactor;
  work: WorkRow;
  agent: AgentRow;
  assignment: Assignment<J>;
  workspace: AgentWorkspace;
  brief: Brief;
  mailbox: Mailbox;
  watchdog: Watchdog;
  inSandbox: InSandbox;
}

/** Answers the tool calls of one agent. It exists only while that agent's process does. */
export class AgentSession<J extends JobName = JobName> {
  readonly token = randomBytes(32).toString("base64url");
  readonly job: J;
  readonly brief: Brief;
  readonly mailbox: Mailbox;
  readonly inSandbox: InSandbox;
  /** Stored as soon as it is accepted, so that a finished agent never runs twice. */
  outcome: Outcome<J> | undefined;
  lastRefusal: string | undefined;
  #fetched: AgentRow["doctrine"];
  #isOpen = true;

  constructor(private readonly deps: AgentSessionDeps<J>) {
    this.job = deps.assignment.job;
    this.brief = deps.brief;
    this.mailbox = deps.mailbox;
    this.inSandbox = deps.inSandbox;
    this.#fetched = deps.agent.doctrine;
  }

  /** Records that the agent has read a doctrine document, which `report` requires. */
  readonly noteFetched = ({ name, hash }: Doc): void => {
    const { store, agent } = this.deps;
    this.#fetched = [...this.#fetched.filter((doc) => doc.name !== name), { name, hash }];
    // If a crash loses this, the agent only has to fetch the document again.
    store.transactions.defer(() => {
      store.agents.update(agent.id, { doctrine: this.#fetched });
      this.#emit({ kind: "agent.doctrine", data: { name, hash } });
    });
  };

  /** Whether the user has said something that this process was not shown. */
  get isBriefOutdated(): boolean {
    return this.deps.store.told.of(this.deps.work).length > (this.brief.told?.length ?? 0);
  }

  /** Returns why the report is refused, or nothing if it is accepted. */
  async report(given: object): Promise<string | undefined> {
    const checked = await this.#validateReport(given);
    // The agent may have escalated or ended while its report was examined.
    if (!this.#isOpen) return "Your turn is over.";
    if (this.outcome?.kind === "escalated") return "You have escalated. End your turn, and the answer will come.";
    if (this.isBriefOutdated) return "The user has just said more. End your turn, and you will be continued with it.";
    if ("report" in checked) {
      this.deps.store.transactions.run(() => {
        warnUser(this.deps, this.deps.work, this.deps.agent.role, checked.warnings);
        this.#accept({ kind: "reported", agentId: this.deps.agent.id, report: checked.report });
      });
      return undefined;
    }
    this.lastRefusal = excerpt(checked.problems.join("\n"), REFUSAL_CHARACTERS);
    this.#emit({ kind: "agent.report-refused", data: { why: this.lastRefusal } });
    return this.lastRefusal;
  }

  /** Returns why the question is refused, or nothing if it is accepted. */
  escalate(escalation: Escalation): string | undefined {
    if (this.outcome?.kind === "reported") return "You have already reported. End your turn.";
    if (!this.deps.assignment.mayEscalate) {
      return "Nobody can take a question from this job. Decide as your documents say, and state in your report what you assumed.";
    }
    const refusal = this.refusalForSecrets(escalation);
    if (refusal) return refusal;
    this.#accept({ kind: "escalated", agentId: this.deps.agent.id, escalation });
    return undefined;
  }

  /** Neither the wait for the queue nor the checks count against the agent's time. */
  check(input: CheckInput): Promise<CheckOutcome[]> {
    return this.deps.watchdog.pausedDuring(() => this.deps.workspace.check(input));
  }

  graph() {
    return describePlan(this.deps.store, this.deps.work);
  }

  /**
   * Returns why these fields are refused, if they hold a secret. What an agent submits is both stored and acted on, so
   * it cannot be redacted. It may repeat what the user typed, which is stored already.
   */
  refusalForSecrets(fields: object): string | undefined {
    const { store, redactor, work } = this.deps;
    const { intent, spec } = store.work.input(work.id);
    const typed = stringsIn([intent, spec, store.told.of(work)]).join("\n");
    const found = Object.entries(fields).flatMap(([field, value]) =>
      redactor.newSecretsIn(stringsIn(value).join("\n"), typed).map((secret) => `${field} holds ${secret}.`),
    );
    if (found.length === 0) return undefined;
    const remedy =
      "Secrets are never stored. Send it again without the value: name the variable (in a command, as $NAME), " +
      "or the file and line where the value stands.";
    return [...found, remedy].join("\n");
  }

  close(): void {
    this.#isOpen = false;
  }

  async #validateReport(given: object): Promise<{ report: ReportOf<J>; warnings: string[] } | { problems: string[] }> {
    const refuse = (problem: string) => ({ problems: [problem] });
    const unread = this.brief.doctrine.filter((name) => !this.#fetched.some((doc) => doc.name === name));
    if (unread.length > 0) return refuse(`First fetch these whole with kb_get, and follow them: ${unread.join(", ")}.`);
    if (Buffer.byteLength(JSON.stringify(given)) > limits.reportBytes) {
      return refuse(`It is over the limit of ${limits.reportBytes / 1024 ** 2} MB. Shorten it.`);
    }
    const secrets = this.refusalForSecrets(given);
    if (secrets) return refuse(secrets);
    const quoted = quotedAttachmentProblems(this.deps.store, this.deps.work, given);
    if (quoted.length > 0) return { problems: quoted };
    const parsed = jobs[this.job].report.safeParse(given);
    if (!parsed.success) return refuse(explainIssues(parsed.error));
    const report = parsed.data as ReportOf<J>;
    const warned = Warnings.safeParse(given);
    if (!warned.success) return refuse(explainIssues(warned.error));
    // Validation may run commands, which must not count against the agent's time.
    const { assignment, watchdog } = this.deps;
    const problems = await watchdog.pausedDuring(async () => assignment.validate?.(report) ?? []);
    return problems.length > 0 ? { problems } : { report, warnings: warned.data.warnings ?? [] };
  }

  #accept(outcome: Outcome<J>): void {
    this.deps.store.agents.update(this.deps.agent.id, { outcome });
    this.outcome = outcome;
    this.deps.watchdog.expectExit();
  }

  #emit(body: EventBody): void {
    const { store, work, agent } = this.deps;
    store.events.append(work, body, { agentId: agent.id, taskId: agent.taskId });
  }
}

/** What `graph_read` shows: the parts of a piece of work, each with its state. */
function describePlan(store: Store, { id, kind }: WorkRow): object {
  switch (kind) {
    case "run":
      return {
        tasks: store.tasks
          .ofRun(id)
          .map(({ id, title, repo, files, deps, state }) => ({ id, title, repo, files, deps, state })),
      };
    case "quest":
      return {
        findings: store.findings
          .latest(id, LEDGER_ROWS)
          .map(({ key, disposition, files }) => ({ key, disposition, files: files.slice(0, 5) })),
      };
    case "campaign":
      return {
        children: store.campaigns
          .children(id)
          .map(({ planned: { key, title, deps }, state }) => ({ key, title, deps, state })),
      };
  }
}
