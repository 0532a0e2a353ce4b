import { setTimeout as delay } from "node:timers/promises";
import { followMembers, type Tree } from "./membership.ts";
import type { ProcessRow } from "./process-table.ts";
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
  let groups = tree.leader && !tree.abandoned ? [tree.leader.pid] : [];
  const began = performance.now();
  const elapsed = () => performance.now() - began;

  function send(pid: number, signal: NodeJS.Signals) {
    const outcome = kill(pid, signal);
    if (outcome === "sent") signalled.add(pid);
    if (outcome === "refused") beyondReach.add(pid);
  }

  function killGroups() {
    for (const group of groups) kill(-group, "SIGKILL");
  }

  for (let pause = 2; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const table = await systemTable.read().catch((cause: unknown) => {
      killGroups();
      throw new Error("Cannot read the process table, so escaped processes may still run", { cause });
    });
    const members = membersOf(table);
    const living = members.filter((row) => !row.zombie && !beyondReach.has(row.pid)).map((row) => row.pid);
    const graceIsOver = elapsed() >= GRACE_MS;

    // The table is no snapshot, and can miss a process that keeps forking and exiting. A group's signal cannot.
    groups = ownGroups(groups, members, table);
    if (living.length === 0 || graceIsOver) killGroups();
    if (living.length === 0 || elapsed() >= GIVE_UP_MS) return [...signalled];

    if (graceIsOver) {
      for (const pid of living) send(pid, "SIGKILL");
    } else if (!living.some((pid) => signalled.has(pid))) {
      // Newcomers are spared while an earlier member lives: they may be doing its clean-up.
      for (const pid of living) send(pid, "SIGTERM");
      for (const pid of living) kill(pid, "SIGCONT");
    }
    await delay(pause);
  }
}

/** The members' groups and the earlier ones, less any that is gone or that an outsider is in or could lead. */
function ownGroups(earlier: number[], members: ProcessRow[], table: ProcessRow[]): number[] {
  const inside = new Set(members);
  const taken = new Set(table.filter((row) => !inside.has(row)).flatMap((row) => [row.pid, row.group]));
  const groups = new Set([...earlier, ...members.map((row) => row.group)]);
  // To `kill`, group 0 is the caller's own and group 1 is everybody.
  return [...groups].filter((group) => group > 1 && !taken.has(group) && kill(-group, 0) === "sent");
}

function kill(target: number, signal: NodeJS.Signals | 0): "sent" | "gone" | "refused" {
  try {
    process.kill(target, signal);
    return "sent";
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH" ? "gone" : "refused";
  }
}
