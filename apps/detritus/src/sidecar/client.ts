import { type IncomingMessage, request } from "node:http";
import { ApiError, type Route } from "@candyland/contracts";
import { z } from "zod";
import { BadInput, Failure, messageOf } from "../exit.ts";

// A command parses each shape about once, which takes less time than compiling a parser for it.
z.config({ jitless: true });

/** The sidecar gave no answer. It may still have done what was asked. */
export class Unreachable extends Failure {}

/** The sidecar answered, and would not do what was asked. */
export class Refused extends Failure {}

interface Address {
  url: string;
  token?: string;
}

interface Call<R extends Route> {
  params?: z.input<R["params"]>;
  input?: z.input<R["input"]>;
  signal?: AbortSignal;
}

export const authorization = ({ token }: Address): Record<string, string> =>
  token ? { authorization: `Bearer ${token}` } : {};

export function queryString(values: unknown): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(values ?? {})) if (value !== undefined) query.set(name, String(value));
  return query.size > 0 ? `?${query}` : "";
}

/** Calls one route of the table, and checks the answer against it. */
export async function call<R extends Route>(
  sidecar: Address,
  route: R,
  { params, input, signal }: Call<R> = {},
): Promise<z.output<R["output"]>> {
  const values = new Map(Object.entries(params ?? {}));
  const path = route.path.replace(/:(\w+)/g, (_, name) => encodeURIComponent(String(values.get(name))));
  const { status, body } = await (route.method === "GET"
    ? exchange(sidecar, { method: "GET", path: path + queryString(input), signal })
    : exchange(sidecar, { method: "POST", path, signal }, JSON.stringify(input ?? {})));

  if (status !== route.status) throw refusal(status, body);
  const answer = route.output.safeParse(body);
  if (answer.success) return answer.data as z.output<R["output"]>;
  throw new Failure("the sidecar's answer is not what this version expects; restart it with `detritus down` and `up`");
}

/** Uses node:http, because loading `fetch` takes longer than a whole query. */
async function exchange(
  sidecar: Address,
  options: { method: string; path: string; signal: AbortSignal | undefined },
  json?: string,
): Promise<{ status: number; body: unknown }> {
  const headers = { ...authorization(sidecar), ...(json ? { "content-type": "application/json" } : {}) };
  try {
    // With no agent, the token goes through no proxy that the environment names, and no socket is kept.
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(sidecar.url, { ...options, headers, agent: false }, resolve)
        .on("error", reject)
        .end(json);
    });
    let text = "";
    for await (const chunk of response.setEncoding("utf8")) text += chunk;
    return { status: response.statusCode ?? 0, body: parseJson(text) };
  } catch (cause) {
    throw new Unreachable(`cannot reach the sidecar at ${sidecar.url}: ${messageOf(cause)}`, { cause });
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function refusal(status: number, body: unknown): Failure {
  const message = ApiError.safeParse(body).data?.error.message ?? `the sidecar answered with HTTP ${status}`;
  return [400, 404, 413].includes(status) ? new BadInput(message) : new Refused(message);
}
