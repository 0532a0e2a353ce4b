import { randomBytes } from "node:crypto";
import { appendFileSync } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { closeServer, listenOnLoopback } from "../loopback.ts";
import { HttpError, type RawRequest, type Reply } from "./exchange.ts";
import { Interceptions } from "./interceptions.ts";

/** What every fake forge has: tokens, a log of requests, interceptions, and a way in for git. */
export abstract class FakeForge<Account extends { login: string }> {
  readonly requests: { line: string; login: string | undefined; body: string; isConditional: boolean }[] = [];
  readonly intercept = new Interceptions((status, message) => this.refusal(status, message).reply());
  private readonly accounts = new Map<string, Account>();
  private readonly servers: Server[] = [];

  protected constructor(
    protected readonly host: string,
    protected readonly folder: string,
  ) {}

  /** `account` is missing if the request has no known token. */
  protected abstract route(request: RawRequest, account: Account | undefined): Promise<Reply>;
  protected abstract refusal(status: number, message: string): HttpError;

  async close(): Promise<void> {
    await Promise.all(this.servers.filter(({ listening }) => listening).map(closeServer));
  }

  protected newToken(prefix: string, account: Account): string {
    const token = `${prefix}${randomBytes(18).toString("hex")}`;
    this.accounts.set(token, account);
    return token;
  }

  protected newServer(): Server {
    const server = createServer((request, response) => this.serve(request, response));
    this.servers.push(server);
    return server;
  }

  /** Leads the git of a home folder here over HTTP, with the token in that variable. */
  protected async serveGitOf(home: string, tokenVariable: string): Promise<void> {
    const proxy = await listenOnLoopback(this.newServer());
    appendFileSync(
      join(home, ".gitconfig"),
      `[http "http://${this.host}"]
  proxy = ${proxy}
[credential "http://${this.host}"]
  helper = "!login() { echo username=x-access-token; echo password=$${tokenVariable}; }; login"
`,
    );
  }

  /** Leads the git of a home folder straight to each repo's folder, with no access rules. */
  protected openFoldersTo(home: string): void {
    appendFileSync(join(home, ".gitconfig"), `[url "${this.folder}/"]\n  insteadOf = http://${this.host}/\n`);
  }

  protected answer(request: RawRequest): Promise<Reply> {
    const { method, url, headers, body } = request;
    const account = this.accounts.get(tokenIn(request));
    const line = `${method} ${url.pathname}`;
    this.requests.push({
      line,
      login: account?.login,
      isConditional: "if-none-match" in headers,
      body: headers["content-type"]?.startsWith("application/x-git") ? "" : body.toString(),
    });
    return this.intercept.around(line, () => this.route(request, account)).catch((error) => this.errorReply(error));
  }

  private async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { status, headers, body } = await read(incoming).then(
      (request) => this.answer(request),
      (error) => this.errorReply(error),
    );
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
  }

  private errorReply(error: Error): Reply {
    return (error instanceof HttpError ? error : this.refusal(500, error.message)).reply();
  }
}

async function read(incoming: IncomingMessage): Promise<RawRequest> {
  const { method = "GET", url = "/", headers } = incoming;
  return { method, url: new URL(url, `http://${headers.host}`), headers, body: await buffer(incoming) };
}

function tokenIn({ headers }: RawRequest): string {
  if (headers["private-token"]) return `${headers["private-token"]}`;
  const [scheme, credentials = ""] = (headers.authorization ?? "").split(" ");
  return scheme === "Basic" ? (Buffer.from(credentials, "base64").toString().split(":")[1] ?? "") : credentials;
}
