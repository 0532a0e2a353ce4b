import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { stringify } from "yaml";
import { writeAtomically } from "../atomic-file.ts";
import { BadRequest } from "../bad-request.ts";
import { splitFrontMatter } from "../front-matter.ts";
import { type Lesson, LessonHead, LessonId } from "./lesson.ts";

/** Lessons as Markdown files, each named for its id. */
export class LessonFolder {
  constructor(private readonly path: string) {}

  ids(): string[] {
    const files = existsSync(this.path) ? readdirSync(this.path).filter((file) => file.endsWith(".md")) : [];
    return files
      .map((file) => basename(file, ".md"))
      .filter((id) => LessonId.safeParse(id).success)
      .sort();
  }

  find(id: string): Lesson | undefined {
    const file = this.#fileOf(id);
    if (!existsSync(file)) return undefined;
    const { head, body } = splitFrontMatter(readFileSync(file, "utf8"), LessonHead, file);
    return { id, ...head, body };
  }

  get(id: string): Lesson {
    const lesson = this.find(id);
    if (!lesson) throw new BadRequest(`No lesson is named "${id}".`);
    return lesson;
  }

  write({ id, body, ...head }: Lesson): void {
    writeAtomically(this.#fileOf(id), `---\n${stringify(head)}---\n\n${body}\n`);
  }

  remove(id: string): void {
    if (!existsSync(this.#fileOf(id))) throw new BadRequest(`No lesson is named "${id}".`);
    rmSync(this.#fileOf(id));
  }

  #fileOf(id: string): string {
    if (!LessonId.safeParse(id).success) throw new BadRequest(`"${id.slice(0, 100)}" is not the id of a lesson.`);
    return join(this.path, `${id}.md`);
  }
}
