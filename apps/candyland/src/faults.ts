import type { Reason } from "@candyland/contracts";

/** Only a person can mend this. The message gives the cause and the remedy. */
export class Blocked extends Error {
  readonly reason: Reason;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.reason = { code, message };
  }
}

/** A remote service is down or out of reach, and trying again later may work. */
export class Outage extends Error {
  /** When it will be over, if that is known. */
  readonly until: number | undefined;

  constructor(message: string, options?: ErrorOptions & { until?: number }) {
    super(message, options);
    this.until = options?.until;
  }
}

/** A request that is turned down, with nothing changed. */
export class Refusal extends Error {
  constructor(
    readonly status: 400 | 401 | 403 | 404 | 409 | 413,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
