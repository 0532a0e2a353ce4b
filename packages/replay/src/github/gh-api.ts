import { STATUS_CODES } from "node:http";
import { parseArgs } from "node:util";
import type { Launch, run } from "@candyland/process";
import type { RawRequest, Reply } from "./exchange.ts";

/** gh's exit code when it has no login at all. */
const NEEDS_LOGIN = 4;

const FLAGS = {
  include: { type: "boolean" },
  method: { type: "string", default: "GET" },
  header: { type: "string", multiple: true },
  input: { type: "string" },
} as const;

/** Imitates `gh api --include`: sends the request to `answer`, and gives what gh would print and exit with. */
export async function runGhApi(
  args: string[],
  { env, input = "", signal }: Launch,
  answer: (request: RawRequest) => Promise<Reply>,
): ReturnType<typeof run> {
  signal?.throwIfAborted();
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  const [command, path] = positionals;
  if (command !== "api" || !values.include)
    throw new Error(`Only gh api --include is imitated, not: ${args.join(" ")}`);
  if (!env.GH_TOKEN) return exit(NEEDS_LOGIN, "", "To get started with GitHub CLI, please run:  gh auth login\n");

  const given = (values.header ?? []).map((header) => header.split(/: (.*)/));
  const headers = Object.fromEntries(given.map(([name = "", value]) => [name.toLowerCase(), value]));
  const request = {
    method: values.method,
    headers: { ...headers, authorization: `token ${env.GH_TOKEN}` },
    url: new URL(`http://api.${env.GH_HOST}/${path}`),
    body: Buffer.from(String(input)),
  };
  const reply = await unlessAborted(answer(request), signal);
  const location = reply.headers?.location;
  return print(location ? await unlessAborted(answer({ ...request, url: new URL(location) }), signal) : reply);
}

function print({ status, headers = {}, body }: Reply) {
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    ...Object.entries(headers).map((pair) => pair.join(": ")),
  ];
  const stdout = `${head.join("\r\n")}\r\n\r\n${Buffer.isBuffer(body) ? body : JSON.stringify(body)}`;
  if (status < 300 && "errors" in body) return exit(1, stdout, "gh: the GraphQL request failed\n");
  if (status < 300) return exit(0, stdout, "");
  return exit(1, stdout, "message" in body ? `gh: ${body.message} (HTTP ${status})\n` : `gh: HTTP ${status}\n`);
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
