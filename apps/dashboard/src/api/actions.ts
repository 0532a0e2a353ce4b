import { type Call, type Control, itemOf, routes } from "@candyland/contracts";
import { useQueryClient } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { call } from "./client.ts";
import { keys } from "./keys.ts";
import { useRecord, useSystem } from "./queries.ts";

/** A request that changes work. */
export interface Action<Input, Output = unknown> {
  /** Does nothing while an earlier call is pending. `onSuccess` runs even if the component is gone by then. */
  run(input: Input, onSuccess?: (output: Output) => void): void;
  isPending: boolean;
  /** Why the last call failed, until the work's status or the connection changes. */
  error: Error | null;
}

export function useAction<Input, Output>(id: string, send: (input: Input) => Promise<Output>): Action<Input, Output> {
  const client = useQueryClient();
  const [isPending, setPending] = useState(false);
  const [error, setError] = useErrorUntilChange(`${useRecord(id).data?.status} ${useSystem().isError}`);
  // State is a render behind, so it cannot stop a second call in the same instant.
  const isSending = useRef(false);

  async function run(input: Input, onSuccess?: (output: Output) => void) {
    if (isSending.current) return;
    isSending.current = true;
    setPending(true);
    setError(null);
    const failure = await send(input)
      .then(onSuccess)
      .then(
        () => null,
        (cause: Error) => cause,
      );
    // The record is read again after a refusal too, since that means the page was behind.
    await client.invalidateQueries({ queryKey: keys.state("record") });
    // The new record renders in the next task, and must not take the error with it.
    await new Promise((resolve) => setTimeout(resolve));
    setError(failure);
    setPending(false);
    isSending.current = false;
  }

  return { run, isPending, error };
}

function useErrorUntilChange(situation: string) {
  const [error, setError] = useState<Error | null>(null);
  const [lastSituation, setLastSituation] = useState(situation);
  if (situation !== lastSituation) {
    setLastSituation(situation);
    setError(null);
  }
  return [error, setError] as const;
}

type ControlInput = { control: Control } & Call<typeof routes.control>["input"];

export const useControl = (id: string) =>
  useAction(id, ({ control, ...input }: ControlInput) =>
    call(routes.control, { params: { ...itemOf(id), control }, input }),
  );
