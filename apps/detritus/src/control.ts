import { type Control, ControlInput, routes, type WorkRecord } from "@candyland/contracts";
import { Command } from "commander";
import { checkInput, idArgument } from "./input.ts";
import { type Format, show } from "./output.ts";
import { field, type Line } from "./render/layout.ts";
import { nextSteps } from "./render/next-steps.ts";
import { heading } from "./render/preview.ts";
import { reasonStyle, statusTones } from "./render/status.ts";
import { call } from "./sidecar/client.ts";
import { ensureUp } from "./sidecar/ensure-up.ts";
import { homeOf } from "./sidecar/home.ts";
import { item } from "./sidecar/work.ts";

interface Options extends Format {
  reason?: string;
}

/** A command that changes the status of work. With `sendsEnv`, the work goes on in this shell's environment. */
export const controlCommand = (control: Control, { sendsEnv = false } = {}): Command =>
  new Command(control)
    .addArgument(idArgument())
    .option("--json", "print the record as JSON")
    .action(async (id: string, options: Options) => {
      const home = homeOf();
      const fields = { reason: options.reason, env: sendsEnv ? home.env : undefined };
      const input = checkInput(ControlInput, fields, { reason: "--reason" });
      const work = await call(await ensureUp(home), routes.control, { params: { ...item(id), control }, input });
      show(work, newStatus, options);
    });

export const newStatus = (work: WorkRecord): Line[] => [
  heading(work),
  field("Status", work.status, { tone: statusTones[work.status] }),
  ...(work.reason ? [field("Reason", work.reason.message, reasonStyle(work.reason))] : []),
  ...nextSteps(work),
];
