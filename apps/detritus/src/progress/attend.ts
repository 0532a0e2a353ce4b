import { type Checkpoint, type DecideInput, routes, type WorkRecord } from "@candyland/contracts";
import type { Output } from "../output.ts";
import { askAtCheckpoint } from "../prompts/checkpoint.ts";
import { Dialogue } from "../prompts/dialogue.ts";
import { failureLines, openCheckpoints } from "../render/checkpoints.ts";
import { frame } from "../render/frame.ts";
import { blank } from "../render/layout.ts";
import { call, Refused } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { follow } from "../sidecar/follow.ts";
import type { Home } from "../sidecar/home.ts";

interface Attendance {
  home: Home;
  output: Output;
  signal: AbortSignal;
  /** The last event that the user has been shown. */
  after: number;
}

/** Puts a failed task to the user. Returns whether it was decided, here or elsewhere, rather than left waiting. */
export async function attend(run: WorkRecord, checkpoint: Checkpoint, attendance: Attendance): Promise<boolean> {
  const { home, output } = attendance;
  output.print([blank, ...failureLines(checkpoint)]);
  const choice = await askWhileOpen(run, checkpoint, attendance);
  if (choice === "left") return false;
  if (choice === "overtaken" || !(await submit(home, run, { ...choice, taskId: checkpoint.taskId }))) {
    output.say("That was settled elsewhere.");
  }
  return true;
}

/** The checklist stays live over the question, which is withdrawn once the task no longer waits. */
async function askWhileOpen(
  run: WorkRecord,
  { taskId }: Checkpoint,
  { home, output, signal, after }: Attendance,
): Promise<DecideInput | "overtaken" | "left"> {
  const isOvertaken = (work: WorkRecord) => !openCheckpoints(work).some((open) => open.taskId === taskId);
  const dialogue = new Dialogue(output, signal);
  const answered = new AbortController();
  let latest = run;

  function draw(work = latest): void {
    latest = work;
    const { screen } = output;
    // The line editor counts a row that fills the screen as two.
    const room = { ...screen, columns: screen.columns - 1, rows: screen.rows - dialogue.height - 1 };
    dialogue.showAbove([...frame(work, Date.now(), room), ""]);
  }

  const clock = setInterval(draw, 1000);
  const asking = askAtCheckpoint(dialogue).finally(() => answered.abort());
  const follower = { after, output: false, signal: answered.signal, until: isOvertaken, onRecord: draw };
  const following = follow(home, run, follower).finally(() => {
    clearInterval(clock);
    dialogue.showAbove([]);
    dialogue.close();
  });
  const [choice] = await Promise.all([asking, following]);
  return choice ?? (isOvertaken(latest) ? "overtaken" : "left");
}

/** False if another decision came first. */
async function submit(home: Home, { id }: WorkRecord, input: DecideInput): Promise<boolean> {
  try {
    await call(await ensureUp(home), routes.decide, { params: { id }, input });
    return true;
  } catch (error) {
    if (error instanceof Refused) return false;
    throw error;
  }
}
