import type { Usage } from "./scenario.ts";

export const NO_USAGE: Usage = { input: 0, output: 0, cacheWrite: 0, cacheRead: 0 };
export const DEFAULT_USAGE: Usage = { input: 1000, output: 50, cacheWrite: 200, cacheRead: 300 };

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    input: a.input + b.input,
    output: a.output + b.output,
    cacheWrite: a.cacheWrite + b.cacheWrite,
    cacheRead: a.cacheRead + b.cacheRead,
  };
}

/** At the rates that the real `claude` applies to its default model. */
export function costUsd({ input, output, cacheWrite, cacheRead }: Usage): number {
  return (input * 4 + output * 20 + cacheWrite * 5 + cacheRead * 0.2) / 1e6;
}

export function apiUsage({ input, output, cacheWrite, cacheRead }: Usage) {
  return {
    input_tokens: input,
    cache_creation_input_tokens: cacheWrite,
    cache_read_input_tokens: cacheRead,
    output_tokens: output,
  };
}
