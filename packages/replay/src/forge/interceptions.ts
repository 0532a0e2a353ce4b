import { type Reply, withHeaders } from "./exchange.ts";

/** Tried against a request's method and path, as in `POST /repos/acme/app/pulls`. */
type Pattern = RegExp;

/** Whether the request has taken effect by then. */
type Moment = "before" | "after";

interface Interception {
  pattern: Pattern;
  at: Moment;
  remaining: number;
  /** A reply takes the place of the real one. */
  act(): Promise<Reply | undefined>;
}

export class Interceptions {
  private readonly waiting: Interception[] = [];

  constructor(private readonly refusal: (status: number, message: string) => Reply) {}

  fail(
    pattern: Pattern,
    { at = "before" as Moment, status = 502, message = "Server Error", headers = {}, times = 1 } = {},
  ): void {
    const act = async () => withHeaders(this.refusal(status, message), headers);
    this.waiting.push({ pattern, at, remaining: times, act });
  }

  /** Holds the next such request until `release`. One that is never released never goes further. */
  hold(pattern: Pattern, { at = "before" as Moment } = {}): { reached: Promise<void>; release(): void } {
    const [reached, released] = [signal(), signal()];
    const act = async () => {
      reached.send();
      await released.sent;
      return undefined;
    };
    this.waiting.push({ pattern, at, remaining: 1, act });
    return { reached: reached.sent, release: released.send };
  }

  async around(line: string, serve: () => Promise<Reply>): Promise<Reply> {
    const instead = await this.take(line, "before")?.act();
    if (instead) return instead;
    const reply = await serve();
    return (await this.take(line, "after")?.act()) ?? reply;
  }

  private take(line: string, moment: Moment): Interception | undefined {
    const due = this.waiting.find(({ pattern, at, remaining }) => at === moment && remaining > 0 && pattern.test(line));
    if (due) due.remaining--;
    return due;
  }
}

function signal(): { sent: Promise<void>; send(): void } {
  let send = () => {};
  const sent = new Promise<void>((resolve) => {
    send = resolve;
  });
  return { sent, send };
}
