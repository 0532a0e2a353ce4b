import { Role } from "@candyland/contracts";
import type { Store } from "../store/store.ts";
import type { AgentRow } from "../store/tables/agents.ts";
import type { MessageRow } from "../store/tables/messages.ts";
import type { WorkRow } from "../store/tables/work.ts";

export const describeMessage = ({ from, type, body }: Pick<MessageRow, "from" | "type" | "body">): string =>
  `Message (${type}) from ${from}: ${body}`;

/** Only these roles receive a task's messages. A lead who decides a question about the task does not. */
const TASK_WORKERS: string[] = ["coder", "debugger"] satisfies Role[];

/** Only a run's coders send messages. */
const ROLES: Role[] = ["tech-lead", "coder", "debugger", "reviewer"];

/**
 * An agent's messages. It is addressed by its id, its role or the id of its task, and only from within its own work.
 */
export class Mailbox {
  #lastRead = 0;

  constructor(
    private readonly store: Store,
    private readonly work: WorkRow,
    private readonly agent: Pick<AgentRow, "id" | "role" | "taskId">,
  ) {}

  /** The addresses that `send` accepts. An agent that has ended reads no mail. */
  directory(): string[] {
    const tasks = this.store.tasks.ofRun(this.work.id).map(({ id }) => id);
    const agents = this.store.agents.ofWork(this.work.id).filter(({ endedAt }) => endedAt === null);
    return [...ROLES, ...tasks, ...agents.map(({ id }) => id)];
  }

  send(to: string, type: string, body: string): void {
    const { id, taskId } = this.agent;
    this.store.transactions.run(() => {
      this.store.messages.insert({ workId: this.work.id, from: this.#sender, to, type, body });
      this.store.events.append(this.work, { kind: "message.sent", data: { to, type, body } }, { agentId: id, taskId });
    });
  }

  /** The messages that have arrived since the last call. */
  read(): MessageRow[] {
    const unread = this.#mail().filter(({ id }) => id > this.#lastRead);
    this.#lastRead = unread.at(-1)?.id ?? this.#lastRead;
    this.store.messages.markDelivered(unread);
    return unread;
  }

  /** The messages that no agent has been shown yet. They go into a brief. */
  collectUndelivered(): MessageRow[] {
    const waiting = this.#mail().filter(({ delivered }) => !delivered);
    this.store.messages.markDelivered(waiting);
    return waiting;
  }

  get #sender(): string {
    const { id, role, taskId } = this.agent;
    return taskId ? `${id} (${role} of task ${taskId})` : `${id} (${role})`;
  }

  #mail(): MessageRow[] {
    const { id, role, taskId } = this.agent;
    const answersToTask = taskId && TASK_WORKERS.includes(role) && !Role.safeParse(taskId).success;
    const mail = this.store.messages.addressedTo(this.work.id, answersToTask ? [id, role, taskId] : [id, role]);
    return mail.filter(({ from }) => from !== this.#sender);
  }
}
