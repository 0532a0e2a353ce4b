import type { z } from "zod";

/** One line that names each bad field and its fault. */
export function explainIssues(error: z.ZodError): string {
  const faults = error.issues.map(({ path, message }) => (path.length ? `${path.join(".")}: ${message}` : message));
  return faults.slice(0, 10).join("; ");
}
