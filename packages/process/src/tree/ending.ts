import { setTimeout as delay } from "node:timers/promises";
import { followMembers, type Tree } from "./membership.ts";
import { systemTable } from "./system-table.ts";

const GRACE_MS = 2000;
/** A process stuck in the kernel outlasts even KILL, and must not hang its caller. */
const GIVE_UP_MS = 10_000;
const LONGEST_PAUSE_MS = 100;

/** Sends TERM, then KILL to what outlives the grace. Resolves, as soon as all are gone, with the pids it ended. */
export async function endTree(tree: Tree): Promise<number[]> {
  const membersOf = followMembers(tree, systemTable.startTolerance);
  const signalled = new Set<number>();
  const beyondReach = new Set<number>();
  const began = performance.now();
  const elapsed = () => performance.now() - began;

  function send(pid: number, signal: NodeJS.Signals) {
    const outcome = kill(pid, signal);
    if (outcome === "sent") signalled.add(pid);
    if (outcome === "refused") beyondReach.add(pid);
  }

  for (let pause = 2; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const members = membersOf(await systemTable.read());
    const living = members.filter((row) => !row.zombie && !beyondReach.has(row.pid)).map((row) => row.pid);
    if (living.length === 0) break;

    if (elapsed() >= GRACE_MS) {
      // A group is signalled in one step, which no fork can outrun.
      for (const row of members) if (row.pid === row.group) kill(-row.group, "SIGKILL");
      for (const pid of living) send(pid, "SIGKILL");
      if (elapsed() >= GIVE_UP_MS) break;
    } else if (!living.some((pid) => signalled.has(pid))) {
      // Newcomers are spared while an earlier member lives: they may be doing its clean-up.
      for (const pid of living) send(pid, "SIGTERM");
      for (const pid of living) kill(pid, "SIGCONT");
    }
    await delay(pause);
  }

  // The table is not a snapshot, and can miss a process that keeps forking and exiting.
  if (tree.leader && !tree.abandoned) kill(-tree.leader.pid, "SIGKILL");
  return [...signalled];
}

function kill(target: number, signal: NodeJS.Signals): "sent" | "gone" | "refused" {
  try {
    process.kill(target, signal);
    return "sent";
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH" ? "gone" : "refused";
  }
}
