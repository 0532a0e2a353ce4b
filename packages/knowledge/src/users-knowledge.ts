import { z } from "zod";
import { LessonHead, LessonId } from "./lessons/lesson.ts";

/** What a user's home adds to the built-in knowledge, in the form in which it goes to a worker. */
export const UsersKnowledge = z.object({
  doctrine: z.array(z.object({ path: z.string(), text: z.string() })),
  /** Only the verified ones. */
  lessons: z.array(LessonHead.extend({ id: LessonId, body: z.string() })),
});
export type UsersKnowledge = z.infer<typeof UsersKnowledge>;
