import { STATUS_CODES } from "node:http";
import { parseArgs } from "node:util";
import type { Env, Launch, run } from "@candyland/process";
import type { RawRequest, Reply } from "./exchange.ts";

const FLAGS = {
  include: { type: "boolean" },
  hostname: { type: "string" },
  method: { type: "string", default: "GET" },
  header: { type: "string", multiple: true },
  input: { type: "string" },
} as const;

/** Where `gh api` and `glab api` differ. */
export interface ApiClient {
  tokenVariable: string;
  /** How it ends when it has no token. */
  loggedOut: { code: number; stderr: string };
  apiUrl(env: Env, hostname: string | undefined): string;
  /** What it prints on stderr; nothing if it takes the reply for a success. */
  complaint(reply: Reply): string | undefined;
}

/** Imitates a client's `api --include`: sends the request to `answer`, and gives what it would print and exit with. */
export async function runApiCommand(
  client: ApiClient,
  args: string[],
  { env, input = "", signal }: Launch,
  answer: (request: RawRequest) => Promise<Reply>,
): ReturnType<typeof run> {
  signal?.throwIfAborted();
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  const [command, path] = positionals;
  if (command !== "api" || !values.include) throw new Error(`Only api --include is imitated, not: ${args.join(" ")}`);
  const token = env[client.tokenVariable];
  if (!token) return exit(client.loggedOut.code, "", client.loggedOut.stderr);

  const given = (values.header ?? []).map((header) => header.split(/: (.*)/));
  const headers = Object.fromEntries(given.map(([name = "", value]) => [name.toLowerCase(), value]));
  const request = {
    method: values.method,
    headers: { ...headers, authorization: `Bearer ${token}` },
    url: new URL(`${client.apiUrl(env, values.hostname)}/${path}`),
    body: Buffer.from(String(input)),
  };
  const first = await unlessAborted(answer(request), signal);
  const location = first.headers?.location;
  const reply = location ? await unlessAborted(answer({ ...request, url: new URL(location) }), signal) : first;
  const complaint = client.complaint(reply);
  return complaint ? exit(1, print(reply), `${complaint}\n`) : exit(0, print(reply), "");
}

function print({ status, headers = {}, body }: Reply): string {
  const fields = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  const text = Buffer.isBuffer(body) ? body : JSON.stringify(body);
  return `HTTP/1.1 ${status} ${STATUS_CODES[status]}\n${fields.join("")}\r\n${text}`;
}

function exit(code: number, stdout: string, stderr: string) {
  return { code, stdout, stderr, signal: null, timedOut: false, truncated: false };
}

/** A test may hold a request for ever, and its caller must still be able to give up. */
function unlessAborted<T>(pending: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    pending.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
