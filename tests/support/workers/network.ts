import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { forward } from "./forward.js";

const ROUTER = { host: "192.0.2.1", port: 7233 };
const WORKER = { host: "192.0.2.2", port: 7400 };
const env = { PATH: `${process.env.PATH}:/usr/sbin:/sbin` };

/**
 * A network namespace for one worker, with a cable to a second one, the router's. The router reaches this machine's
 * loopback through Unix sockets, so the test needs no privileges and changes nothing in the machine's own network.
 */
export async function createNetwork(temporal) {
  const folder = mkdtempSync(join(tmpdir(), "network-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [toTemporal, toWorker] = ["temporal", "worker"].map((name) => ({ path: join(folder, name) }));

  const router = await startUntilTestEnds(["unshare", "--user", "--map-root-user", "--net", ...IDLE]);
  const machine = await startUntilTestEnds([...enter(router), "unshare", "--net", ...IDLE]);
  ip(router, `link add name cable type veth peer name eth0 netns ${machine}`);
  ip(router, `address add ${ROUTER.host}/24 dev cable`, "link set cable up");
  ip(machine, `address add ${WORKER.host}/24 dev eth0`, "link set eth0 up", "link set lo up");

  const routes = JSON.stringify([
    [ROUTER, toTemporal],
    [toWorker, WORKER],
  ]);
  await startUntilTestEnds([...enter(router), process.execPath, join(import.meta.dirname, "router.js"), routes]);
  const outward = await forward(toTemporal, { host: "127.0.0.1", port: temporal.port });
  const inward = await forward({ host: "127.0.0.1", port: 0 }, toWorker);
  onTestFinished(() => {
    for (const server of [outward, inward]) server.close();
  });

  return {
    /** For `startWorker`. */
    options: {
      node: [...enter(machine), process.execPath],
      args: ["--listen", `${WORKER.host}:${WORKER.port}`, "--advertise", `127.0.0.1:${inward.address().port}`],
      env: { CANDYLAND_TEMPORAL: `${ROUTER.host}:${ROUTER.port}` },
    },
    /** Packets are lost from now on, and no connection is closed. */
    cut: () => ip(router, "link set cable down"),
    reconnect: () => ip(router, "link set cable up"),
  };
}

/** Keeps a namespace in being. */
const IDLE = ["sh", "-c", "echo ready; exec cat"];

const enter = (pid: number) => ["nsenter", "--target", String(pid), "--user", "--net", "--preserve-credentials"];

function ip(pid: number, ...commands: string[]) {
  const [program, ...args] = enter(pid);
  execFileSync(program, [...args, "ip", "-batch", "-"], { env, input: `${commands.join("\n")}\n`, stdio: "pipe" });
}

/** Gives the command's pid once it has printed something. It must end when its stdin does. */
async function startUntilTestEnds([program, ...args]: string[]) {
  const child = spawn(program, args, { env });
  const errors = text(child.stderr);
  const exited = once(child, "exit");
  const failed = exited.then(async () => `This test needs network namespaces, and ${program} failed: ${await errors}`);
  const failure = await Promise.race([once(child.stdout, "data").then(() => undefined), failed]);
  if (failure) throw new Error(failure);
  onTestFinished(async () => {
    child.stdin.end();
    await exited;
  });
  return child.pid;
}
