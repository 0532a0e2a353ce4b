import { pipeline } from "node:stream/promises";
import { Router } from "express";
import { messageOf } from "../errors.ts";
import { ARGUMENTS_HEADER, EXIT_TRAILER, PROXY_PATH, STDERR_TRAILER } from "../sandbox/ssh/protocol.ts";
import type { SshProxy } from "../sandbox/ssh/proxy.ts";
import { bearerTokenOf } from "./access.ts";

const STDERR_BYTES = 2000;

/** The endpoint through which git in a sandbox fetches over ssh. A refusal is plain text, which git shows as it is. */
export function sshRouter(proxy: SshProxy): Router {
  return Router().post(PROXY_PATH, async (request, response) => {
    const hungUp = new AbortController();
    response.on("close", () => hungUp.abort());
    try {
      const invocation = JSON.parse(decodeURIComponent(String(request.headers[ARGUMENTS_HEADER])));
      const ssh = proxy.connect(bearerTokenOf(request), invocation, request, hungUp.signal);
      response.flushHeaders();
      await pipeline(ssh.stdout, response, { end: false });
      const { code, stderr } = await ssh.exited;
      const message = Buffer.from(stderr).subarray(-STDERR_BYTES).toString();
      response.addTrailers({ [EXIT_TRAILER]: String(code ?? 255), [STDERR_TRAILER]: encodeURIComponent(message) });
      response.end();
    } catch (error) {
      if (response.headersSent) response.destroy();
      else
        response
          .status(403)
          .type("text")
          .send(`${messageOf(error)}\n`);
    }
  });
}
