import { pathToFileURL } from "node:url";
import { Command } from "commander";
import { examples } from "../cli/help.ts";
import { bundledProgram } from "../sidecar/home.ts";

export const command = new Command("worker")
  .summary("carry out other machines' runs, from a Temporal queue")
  .description(
    "Take runs that were launched with --remote from the server in CANDYLAND_TEMPORAL, and carry them out with this " +
      "machine's agents, logins, sandbox and toolchains. Runs in the foreground until Ctrl-C, and starts no sidecar.",
  )
  .option("--name <name>", "what lists and records call it (default: the host's name)")
  .option("--slots <count>", "how many runs it takes at once (default: its concurrency, 4)")
  .option("--listen <host[:port]>", "where it listens for sidecars (default: its address towards Temporal, any port)")
  .option("--advertise <host[:port]>", "where sidecars connect to it, if that is another address")
  .addHelpText("after", examples("worker", "worker --name build-1 --slots 2 --listen 10.0.0.7:7400"))
  .action(async (options: Record<string, string>) => {
    const program = bundledProgram("candyland");
    const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
    // It runs in this process, so that it gets every signal, SIGKILL too, and its exit code is the command's.
    process.argv = [process.execPath, program, "--worker", ...flags];
    await import(pathToFileURL(program).href);
  });
