import { request } from "node:http";
import { ARGUMENTS_HEADER, EXIT_TRAILER, PROXY_VARIABLE, STDERR_TRAILER } from "./protocol.ts";

// This program is git's `ssh` inside a sandbox. It has the sidecar run the real one, where the user's keys are.

const FAILED = 255;

const { origin, pathname, hash } = new URL(process.env[PROXY_VARIABLE] ?? "");
const invocation = { args: process.argv.slice(2), protocol: process.env.GIT_PROTOCOL };
const headers = {
  authorization: `Bearer ${hash.slice(1)}`,
  [ARGUMENTS_HEADER]: encodeURIComponent(JSON.stringify(invocation)),
};

function exit(code: number, message: string): void {
  process.stderr.write(message, () => process.stdout.write("", () => process.exit(code)));
}

const connection = request(origin + pathname, { method: "POST", headers, agent: false }, (response) => {
  response.pipe(response.statusCode === 200 ? process.stdout : process.stderr, { end: false });
  response.on("close", () => {
    const { [EXIT_TRAILER]: code = FAILED, [STDERR_TRAILER]: stderr = "" } = response.trailers;
    exit(Number(code), decodeURIComponent(stderr));
  });
});
connection.on("error", ({ message }) => exit(FAILED, `ssh: the sidecar cannot be reached: ${message}\n`));
connection.flushHeaders();
process.stdin.pipe(connection);
