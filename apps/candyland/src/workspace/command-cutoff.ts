/** Calls `cut` with the error to end a command with, once its time is up. Returns the function that stops watching. */
type Watch = (cut: (error: Error) => void) => () => void;

/** Ends the repo's commands that one piece of work runs (set-up, checks, proofs and hooks), while the work goes on. */
export class CommandCutoff {
  #watch: Watch | undefined;
  readonly #running = new Map<AbortController, Promise<unknown>>();

  /**
   * Holds the commands that start during `task` to `watch`. Any that outlive it were started for an agent that is gone.
   * They are ended too, since they would hold up the check queue.
   */
  async during<T>(watch: Watch, task: () => Promise<T>): Promise<T> {
    this.#watch = watch;
    try {
      return await task();
    } finally {
      await this.#endAll(new Error("Nobody waits for this command any more."));
      this.#watch = undefined;
    }
  }

  /** Runs `command` with a signal that aborts when `signal` does, or at the cutoff. */
  async run<T>(signal: AbortSignal | undefined, command: (signal?: AbortSignal) => Promise<T>): Promise<T> {
    if (!this.#watch) return command(signal);
    const controller = new AbortController();
    const stopWatching = this.#watch((error) => controller.abort(error));
    const result = command(AbortSignal.any([controller.signal, ...(signal ? [signal] : [])]));
    this.#running.set(controller, result);
    try {
      return await result;
    } finally {
      stopWatching();
      this.#running.delete(controller);
    }
  }

  async #endAll(error: Error): Promise<void> {
    // A check that is between two commands must not start the next.
    this.#watch = (cut) => {
      cut(error);
      return () => {};
    };
    for (const controller of this.#running.keys()) controller.abort(error);
    await Promise.allSettled(this.#running.values());
  }
}
