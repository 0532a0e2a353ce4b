import { type Control, ControlInput } from "@candyland/contracts";
import { Command } from "commander";
import { newStatus } from "../render/status/outcome.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { homeOf } from "../sidecar/home.ts";
import { controlWork, fetchWork } from "../sidecar/work.ts";
import { checkInput, idArgument } from "./input.ts";
import { type OutputFormat, show } from "./output.ts";

interface Options extends OutputFormat {
  reason?: string;
  rework?: string;
  branch?: string;
  offers?: string;
}

/** A command that changes the status of work. With `sendsEnv`, it sends the sidecar this shell's environment. */
export const controlCommand = (control: Control, { sendsEnv = false } = {}): Command =>
  new Command(control)
    .addArgument(idArgument())
    .option("--json", "print the record as JSON")
    .action(async (id: string, options: Options) => {
      const home = homeOf();
      const { reason, rework, branch } = options;
      const fields = {
        reason,
        rework,
        branch,
        offers: options.offers?.split(","),
        env: sendsEnv || rework ? home.env : undefined,
      };
      const input = checkInput(ControlInput, fields, {
        reason: "--reason",
        rework: "--rework",
        branch: "--branch",
        offers: "--offers",
      });
      const sidecar = await ensureUp(home);
      // Only these have news: of the settings that a resume read again, or of a secret in a rework.
      const before = control === "resume" || rework ? await fetchWork(sidecar, id) : undefined;
      const work = await controlWork(sidecar, id, control, input);
      show(work, () => newStatus(work, before), options);
    });
