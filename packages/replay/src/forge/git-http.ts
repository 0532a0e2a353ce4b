// `git http-backend` reads and writes packs, which are not text.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import { plainText, type RawRequest, type Reply, withHeaders } from "./exchange.ts";
import type { ForgeRepo } from "./forge-repo.ts";

/** A forge's own words, which git shows to its user. */
export interface GitRefusals {
  noLogin: string;
  noRepo: string;
  noPush(fullName: string, login: string | undefined): string;
}

/** Git's smart HTTP protocol, behind a forge's access rules. `repos` are those that `login` can see. */
export async function serveGit(
  request: RawRequest,
  login: string | undefined,
  repos: ForgeRepo[],
  refusals: GitRefusals,
): Promise<Reply> {
  const { url } = request;
  const [, fullName, path = ""] = /^\/(.+?)(?:\.git)?(\/info\/refs|\/git-\w+-pack)$/.exec(url.pathname) ?? [];
  const repo = repos.find((candidate) => candidate.fullName === fullName);
  const isPush = path === "/git-receive-pack" || url.searchParams.get("service") === "git-receive-pack";

  if (!login && (!repo || isPush)) {
    return withHeaders(plainText(401, `${refusals.noLogin}\n`), { "www-authenticate": `Basic realm="${url.host}"` });
  }
  if (!repo) return plainText(404, `${refusals.noRepo}\n`);
  if (isPush && !repo.takesPushesFrom(login)) return plainText(403, `${refusals.noPush(repo.fullName, login)}\n`);
  return parseCgiOutput(await httpBackend(request, login, repo, path));
}

async function httpBackend(request: RawRequest, login: string | undefined, repo: ForgeRepo, path: string) {
  const { method, url, headers, body } = request;
  const env = {
    ...repo.env,
    GIT_PROJECT_ROOT: repo.path,
    GIT_HTTP_EXPORT_ALL: "1",
    PATH_INFO: path,
    QUERY_STRING: url.search.slice(1),
    REQUEST_METHOD: method,
    REMOTE_USER: login,
    CONTENT_TYPE: headers["content-type"],
    CONTENT_LENGTH: `${body.length}`,
    HTTP_CONTENT_ENCODING: headers["content-encoding"],
    GIT_PROTOCOL: headers["git-protocol"]?.toString(),
  };
  const backend = spawn("git", ["http-backend"], { env, windowsHide: true, stdio: ["pipe", "pipe", "ignore"] });
  backend.stdin.on("error", () => {}).end(body);
  const [output] = await Promise.all([buffer(backend.stdout), once(backend, "close")]);
  return output;
}

function parseCgiOutput(output: Buffer): Reply {
  const gap = output.indexOf("\r\n\r\n");
  const lines = output.subarray(0, gap).toString().split("\r\n");
  const { status = "200", ...headers } = Object.fromEntries(lines.map((line) => line.toLowerCase().split(": ")));
  return { status: Number.parseInt(status, 10), headers, body: output.subarray(gap + 4) };
}
