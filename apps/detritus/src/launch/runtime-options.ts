import { Role } from "@candyland/contracts";
import type { Command } from "commander";
import { BadInput } from "../cli/exit.ts";
import { repeated } from "../cli/input.ts";

export interface RuntimeOptions {
  runtime?: string[];
  model?: string[];
}

export const withRuntimeOptions = (command: Command, condition = ""): Command =>
  command
    .option(
      "--runtime <[role=]name>",
      `${condition}the agents' program: claude, codex, opencode or one of yours; repeat with role= for single roles`,
      repeated,
    )
    .option("--model <[role=]name>", `${condition}their model, in the same way`, repeated);

/** The fields of a launch for `--runtime` and `--model`, not yet checked against its schema. */
export function runtimeFields(options: RuntimeOptions) {
  const general: Record<string, string> = {};
  const roles: Partial<Record<Role, Record<string, string>>> = {};
  for (const field of ["runtime", "model"] as const) {
    for (const given of options[field] ?? []) {
      const [, roleName, name = given] = given.match(/^([\w-]+)=(.*)$/s) ?? [];
      if (roleName === undefined) {
        general[field] = name;
        continue;
      }
      const role = Role.safeParse(roleName).data;
      if (!role) throw new BadInput(`--${field}: ${roleName} is no role. The roles are ${Role.options.join(", ")}`);
      roles[role] = { ...roles[role], [field]: name };
    }
  }
  return { runtime: general.runtime, model: general.model, roles: Object.keys(roles).length > 0 ? roles : undefined };
}
