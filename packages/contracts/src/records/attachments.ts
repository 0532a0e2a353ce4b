import { z } from "zod";

/** A file that the user gave to the agents. */
export const Attachment = z.object({
  name: z.string(),
  bytes: z.number(),
  mayBeCommitted: z.boolean().describe("Whether the user's words ask for this very file to be committed."),
});
export type Attachment = z.infer<typeof Attachment>;
