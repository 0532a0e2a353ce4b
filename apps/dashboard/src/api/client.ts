import { ApiError, type Call, pathOf, queryString, type Route } from "@candyland/contracts";
import type { z } from "zod";
import { session } from "./session.ts";

class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export const isSignedOut = (error: unknown): boolean => error instanceof Refusal && error.status === 401;

/** Whether `gc` has dropped what was asked for, so that asking again cannot help. */
export const isDropped = (error: unknown): boolean => error instanceof Refusal && error.status === 410;

/** Sends one route's request with the browser's session. It throws unless the answer is a success. */
export async function send<R extends Route>(route: R, { params, input }: Call<R> = {}): Promise<Response> {
  const path = pathOf(route, params);
  const authorization = `Bearer ${session() ?? ""}`;
  const sent =
    route.method === "GET"
      ? fetch(path + queryString(input), { headers: { authorization } })
      : fetch(path, {
          method: "POST",
          headers: { authorization, "content-type": "application/json" },
          body: JSON.stringify(input ?? {}),
        });
  const response = await sent.catch((cause) => {
    throw new Error("The sidecar does not answer. Start it with `detritus up`.", { cause });
  });
  if (response.ok) return response;
  const message = ApiError.safeParse(await jsonOf(response)).data?.error.message;
  throw new Refusal(response.status, message ?? `The sidecar answered with HTTP ${response.status}.`);
}

const jsonOf = (response: Response): Promise<unknown> => response.json().catch(() => undefined);

/** Calls one route of the table, and checks the answer against it. */
export async function call<R extends Route>(route: R, given: Call<R> = {}): Promise<z.output<R["output"]>> {
  const body = await jsonOf(await send(route, given));
  const answer = route.output.safeParse(body);
  if (answer.success) return answer.data as z.output<R["output"]>;
  throw new Error("The sidecar's answer is not what this page expects. Reload the page.", { cause: answer.error });
}
