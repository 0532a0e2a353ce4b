import { Command, InvalidArgumentError } from "commander";
import { z } from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { Address } from "./config/address.ts";
import { Port, wholeNumber } from "./config/settings/settings.ts";

export interface Flags {
  port?: number;
  dataPath?: string;
  newStore?: boolean;
  doctor?: boolean;
  worker?: boolean;
  name?: string;
  slots?: number;
  listen?: Address;
  advertise?: Address;
}

const parsedBy =
  <T>(schema: z.ZodType<T>) =>
  (text: string): T => {
    const parsed = schema.safeParse(text);
    if (parsed.success) return parsed.data;
    const problems = parsed.error.issues.map(({ path, message }) =>
      path.length > 0 ? `Its ${path.join(" ")} ${message}.` : `It ${message}.`,
    );
    throw new InvalidArgumentError(problems.join(" "));
  };

const WorkerName = z.string().regex(/^[^\p{C}]{1,100}$/u, "must be 1 to 100 printable characters");

export const program = new Command("candyland")
  .description("The sidecar that runs and records Detritus's work. `detritus up` starts it for you.")
  .version(manifest.version)
  .option("--port <n>", "the loopback port; 0 asks for a free one (default: 8888)", parsedBy(Port))
  .option("--dataPath <dir>", "the folder of the store (default: db in the home)")
  .option("--newStore", "replace a store that is empty or missing with a new one, and exit")
  .option("--doctor", "print what `detritus doctor` shows, as JSON, and exit")
  .option("--worker", "take runs from Temporal instead, as `detritus worker` does")
  .option("--name <name>", "the worker's name (default: the machine's)", parsedBy(WorkerName))
  .option(
    "--slots <n>",
    "how many runs the worker takes at once (default: its concurrency)",
    parsedBy(wholeNumber(1, 1000)),
  )
  .option("--listen <host[:port]>", "where the worker listens for sidecars", parsedBy(Address))
  .option("--advertise <host[:port]>", "the address at which sidecars reach the worker", parsedBy(Address))
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));
