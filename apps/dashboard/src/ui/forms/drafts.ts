import { useSessionStorage } from "@mantine/hooks";

/**
 * What the user has typed and not yet sent, as `[value, set, discard]`. It lasts as long as the browser's tab, through
 * a change of page, a reload or a refusal. Components that give the same work and name share it.
 */
export const useDraft = <T>(workId: string, name: string, empty: T) =>
  useSessionStorage<T>({ key: `draft ${workId} ${name}`, defaultValue: empty, getInitialValueInEffect: false });
