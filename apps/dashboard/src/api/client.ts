import { ApiError, type Call, pathOf, queryString, type Route } from "@candyland/contracts";
import type { z } from "zod";

class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export const isSignedOut = (error: unknown): boolean => error instanceof Refusal && error.status === 401;

/** Calls one route of the table with the browser's cookie, and checks the answer against it. */
export async function call<R extends Route>(route: R, { params, input }: Call<R> = {}): Promise<z.output<R["output"]>> {
  const path = pathOf(route, params);
  const sent =
    route.method === "GET"
      ? fetch(path + queryString(input))
      : fetch(path, {
          method: "POST",
          headers: { "content-type": "application/json" },
          body: JSON.stringify(input ?? {}),
        });
  const response = await sent.catch((cause) => {
    throw new Error("The sidecar does not answer. Start it with `detritus up`.", { cause });
  });
  const body: unknown = await response.json().catch(() => undefined);

  if (!response.ok) {
    const message = ApiError.safeParse(body).data?.error.message;
    throw new Refusal(response.status, message ?? `The sidecar answered with HTTP ${response.status}.`);
  }
  const answer = route.output.safeParse(body);
  if (answer.success) return answer.data as z.output<R["output"]>;
  throw new Error("The sidecar's answer is not what this page expects. Reload the page.", { cause: answer.error });
}
