import { isDeepStrictEqual } from "node:util";
import type { WorkRecord } from "@candyland/contracts";
import { z } from "zod";
import { BadRequest } from "../bad-request.ts";
import { textIndex } from "../text-index.ts";
import { describeStatus, isVerifiedLesson, type Lesson, LessonId, statusByRun } from "./lesson.ts";
import { LessonFolder } from "./lesson-folder.ts";

const DEFAULT_HITS = 5;

export const PutInput = z.object({
  id: LessonId,
  kind: z.string().trim().min(1).max(40).describe("A label, such as fact or procedure"),
  bullets: z.array(z.string().trim().min(1).max(1000)).min(1).max(20),
  run: z.string().optional().describe("The id of the Candyland run that taught it. Agents of a run leave it out"),
  supersedes: z.string().optional().describe("The id of a lesson that this one corrects"),
});
export type PutInput = z.infer<typeof PutInput>;
export const LessonQuery = z.object({ query: z.string().max(1000), limit: z.int().min(1).max(20).optional() });

/** Gives the sidecar's record of the work that an id or a prefix names, or throws. */
export type FindWork = (id: string) => Promise<WorkRecord>;

/** The lessons of one home. No caller can say that one is verified: only a run's record can, or `confirm`. */
export class Lessons {
  readonly #folder: LessonFolder;

  constructor(
    path: string,
    private readonly findWork: FindWork,
  ) {
    this.#folder = new LessonFolder(path);
  }

  async put({ id, kind, bullets, run, supersedes }: PutInput): Promise<string> {
    const work = run ? await this.findWork(run) : undefined;
    if (work && work.kind !== "run") throw new BadRequest(`${work.id} is a ${work.kind}. Name one of its runs.`);
    const body = bullets.map((bullet) => `- ${bullet.replace(/\s+/g, " ")}`).join("\n");

    const earlier = await this.#withRunOutcome(this.#folder.find(id));
    const chain = this.#chainOf(earlier?.supersedes);
    if (earlier && isVerifiedLesson(earlier, chain)) {
      if (earlier.body === body) return `${id} is already saved, ${describeStatus(earlier, chain)}.`;
      throw new BadRequest(`${id} is verified, so it stays as it is. Use a new id that supersedes it.`);
    }
    if (supersedes === id || this.#chainOf(supersedes).some((older) => older.supersedes === id)) {
      throw new BadRequest(`${id} cannot supersede itself, or a lesson that supersedes it.`);
    }
    const replaced = supersedes ? this.#folder.get(supersedes) : undefined;

    const status = work ? statusByRun(work) : "pending";
    const lesson = { id, kind: kind.replace(/\s+/g, " "), run: work?.id, supersedes: replaced?.id, status, body };
    this.#folder.write(lesson);
    return `Saved ${id}, ${describeStatus(lesson, replaced ? [replaced] : [])}.`;
  }

  /** Among the verified lessons that no verified lesson supersedes. */
  async search({ query, limit = DEFAULT_HITS }: z.infer<typeof LessonQuery>): Promise<string> {
    const verified = await this.verified();
    const superseded = new Set(verified.map(({ supersedes }) => supersedes));
    const current = verified.filter(({ id }) => !superseded.has(id));
    const hits = textIndex(current, { id: 2, kind: 1, body: 1 })(query).slice(0, limit);
    return hits.map(({ item }) => `${titleOf(item)}\n${item.body}`).join("\n\n") || "No verified lesson matches.";
  }

  async get(id: string): Promise<string> {
    const all = await this.#all();
    const lesson = this.#folder.get(id);
    return `${titleOf(lesson, all)}\n${lesson.body}`;
  }

  async list(): Promise<string> {
    const all = await this.#all();
    return all.map((lesson) => titleOf(lesson, all)).join("\n") || "There are no lessons.";
  }

  async verified(): Promise<Lesson[]> {
    const all = await this.#all();
    return all.filter((lesson) => isVerifiedLesson(lesson, all));
  }

  /** Adds lessons from another home as they are, unless this one has their ids. */
  adopt(lessons: Lesson[]): void {
    for (const lesson of lessons) if (!this.#folder.find(lesson.id)) this.#folder.write(lesson);
  }

  /** What this run's agents have saved, in the form in which another home can `put` it. */
  taughtBy(run: string): PutInput[] {
    const lessons = this.#folder.ids().map((id) => this.#folder.get(id));
    return lessons
      .filter((lesson) => lesson.run === run)
      .map(({ id, kind, body, supersedes }) => {
        const bullets = body.split("\n").map((line) => line.replace(/^- /, ""));
        return { id, kind, bullets, supersedes };
      });
  }

  /** For the user alone: no tool leads here. */
  confirm(id: string): string {
    const lesson: Lesson = { ...this.#folder.get(id), status: "confirmed" };
    this.#folder.write(lesson);
    return `${titleOf(lesson)}\n${lesson.body}`;
  }

  forget(id: string): string {
    this.#folder.remove(id);
    return `Removed ${id}.`;
  }

  /** The lesson with this id, the one that it supersedes, and so on. Files edited by hand may form a cycle. */
  #chainOf(id: string | undefined, seen: Lesson[] = []): Lesson[] {
    const lesson = id && !seen.some((known) => known.id === id) ? this.#folder.find(id) : undefined;
    return lesson ? this.#chainOf(lesson.supersedes, [...seen, lesson]) : seen;
  }

  async #all(): Promise<Lesson[]> {
    const lessons = [];
    for (const id of this.#folder.ids()) lessons.push(await this.#withRunOutcome(this.#folder.find(id)));
    return lessons.filter((lesson) => lesson !== undefined);
  }

  /** An ended run never changes, so its outcome is asked for once and then kept in the lesson. */
  async #withRunOutcome(lesson: Lesson | undefined): Promise<Lesson | undefined> {
    if (!lesson?.run || lesson.status !== "pending") return lesson;
    // With no record to be had, the lesson stays unverified and the others stay searchable.
    const status = await this.findWork(lesson.run).then(statusByRun, () => lesson.status);
    const now = this.#folder.find(lesson.id);
    if (status === "pending" || !isDeepStrictEqual(now, lesson)) return now;
    this.#folder.write({ ...lesson, status });
    return { ...lesson, status };
  }
}

function titleOf(lesson: Lesson, all: Lesson[] = []): string {
  const successor = all.find((other) => other.supersedes === lesson.id && isVerifiedLesson(other, all));
  return `${lesson.id} (${lesson.kind}): ${successor ? `superseded by ${successor.id}` : describeStatus(lesson, all)}`;
}
