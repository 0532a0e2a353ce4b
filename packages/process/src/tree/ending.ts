import { setTimeout as delay } from "node:timers/promises";
import { type Tree, trackMembers } from "./membership.ts";
import { type ProcessRow, systemTable } from "./process-table.ts";

/** Controls the whole process tree of a running child. */
export interface TreeHandle {
  /** Ends the tree, and resolves once all its processes have exited. */
  end(): Promise<unknown>;
  /** Frees the handle. Any processes that are still running continue. */
  release(): void;
}

const GRACE_MS = 2000;
/** A process that is stuck in the kernel survives even KILL, and must not make the caller wait for ever. */
const GIVE_UP_MS = 10_000;
const MAX_PAUSE_MS = 100;

/**
 * Sends TERM, then KILL after a grace period. Resolves with the ended pids once all have exited. With `sparesLeader`,
 * the leader gets no TERM, for one whose exit would kill the others before they have cleaned up.
 */
export async function endTree(tree: Tree, { sparesLeader = false } = {}): Promise<number[]> {
  const membersOf = trackMembers(tree, systemTable.startTolerance);
  const signalled = new Set<number>();
  const forbidden = new Set<number>();
  let groups = tree.leader && !tree.abandoned ? [tree.leader.pid] : [];
  const began = performance.now();
  const elapsed = () => performance.now() - began;

  function send(pid: number, signal: NodeJS.Signals) {
    const outcome = kill(pid, signal);
    if (outcome === "sent") signalled.add(pid);
    if (outcome === "refused") forbidden.add(pid);
  }

  function killGroups() {
    for (const group of groups) kill(-group, "SIGKILL");
  }

  for (let pause = 2; ; pause = Math.min(2 * pause, MAX_PAUSE_MS)) {
    const table = await systemTable.read().catch((cause: unknown) => {
      killGroups();
      throw new Error("Cannot read the process table, so escaped processes may still run", { cause });
    });
    const members = membersOf(table);
    const living = members.filter((row) => !row.zombie && !forbidden.has(row.pid)).map((row) => row.pid);
    const graceIsOver = elapsed() >= GRACE_MS;

    // Reading the table can miss a process that keeps forking and exiting. A signal to its group cannot.
    groups = ownGroups(groups, members, table);
    if (living.length === 0 || graceIsOver) killGroups();
    if (living.length === 0 || elapsed() >= GIVE_UP_MS) return [...signalled];

    if (graceIsOver) {
      for (const pid of living) send(pid, "SIGKILL");
    } else if (!living.some((pid) => signalled.has(pid))) {
      // New members get no signal while an earlier one is still running, since they may be doing its clean-up.
      for (const pid of living.filter((pid) => !sparesLeader || pid !== tree.leader?.pid)) send(pid, "SIGTERM");
      for (const pid of living) kill(pid, "SIGCONT");
    }
    await delay(pause);
  }
}

/**
 * The process groups that are safe to signal: those of current or earlier members that still exist, and that no other
 * process is in or could lead.
 */
function ownGroups(earlier: number[], members: ProcessRow[], table: ProcessRow[]): number[] {
  const inside = new Set(members);
  const taken = new Set(table.filter((row) => !inside.has(row)).flatMap((row) => [row.pid, row.group]));
  const groups = new Set([...earlier, ...members.map((row) => row.group)]);
  // For `kill`, group 0 means the caller's own group, and group 1 means every process.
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
