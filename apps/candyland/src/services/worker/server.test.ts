import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { createServer as createTlsServer } from "node:https";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { Outage } from "../../errors.ts";
import { loadKeyPair } from "../remote/keys.ts";
import { WorkerClient } from "../remote/sidecar/worker-client.ts";
import { createSidecarServer } from "./server.ts";

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "keys-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

const newKeys = () => loadKeyPair(join(scratchFolder(), "key"));

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

function clientOf(keys, worker) {
  const client = new WorkerClient({ host: "127.0.0.1", ...worker }, keys, new AbortController().signal);
  onTestFinished(() => client.close());
  return client;
}

/** A worker that knows these sidecars, and answers `savedRefs` with the key of the one that it takes the caller for. */
async function startServer(...sidecars) {
  const keys = newKeys();
  const tenantOf = (key) =>
    sidecars.some(({ publicKey }) => publicKey === key)
      ? { withClone: async () => ({ [key]: "c0ffee".padEnd(40, "0") }) }
      : undefined;
  const server = createSidecarServer({ keys, tenantOf, log: pino({ level: "silent" }), redact: (text) => text });
  return { key: keys.publicKey, port: await listening(server) };
}

const whoAmI = async (client) => Object.keys(await client.call("savedRefs", { runId: "r-1", repo: "app" }));

test("a key is made once, and only its owner can read it", () => {
  const file = join(scratchFolder(), "key");
  expect(loadKeyPair(file).publicKey).toBe(loadKeyPair(file).publicKey);
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test("each sidecar reaches only what the worker has of its own", async () => {
  const [one, other] = [newKeys(), newKeys()];
  const worker = await startServer(one, other);

  expect(await whoAmI(clientOf(one, worker))).toEqual([one.publicKey]);
  expect(await whoAmI(clientOf(other, worker))).toEqual([other.publicKey]);
});

test("a stranger does not get past the handshake, even with a known sidecar's public key", async () => {
  const known = newKeys();
  const worker = await startServer(known);

  await expect(whoAmI(clientOf(newKeys(), worker))).rejects.toThrow(Outage);
  await expect(whoAmI(clientOf({ ...newKeys(), publicKey: known.publicKey }, worker))).rejects.toThrow(Outage);
  await expect(fetch(`http://127.0.0.1:${worker.port}/ping`, { method: "POST" })).rejects.toThrow();
  expect(await whoAmI(clientOf(known, worker))).toEqual([known.publicKey]);
});

test("a sidecar talks to nobody else at the worker's address, with another key or with a certificate", async () => {
  const sidecar = newKeys();
  const [worker, other] = [await startServer(sidecar), await startServer(sidecar)];
  const [key, cert] = ["key", "cert"].map((name) => join(scratchFolder(), name));
  const selfSigned = ["req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=127.0.0.1"];
  execFileSync("openssl", [...selfSigned, "-keyout", key, "-out", cert], { stdio: "ignore" });
  const withCertificate = await listening(createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }));

  await expect(whoAmI(clientOf(sidecar, { ...worker, port: other.port }))).rejects.toThrow(Outage);
  await expect(whoAmI(clientOf(sidecar, { ...worker, port: withCertificate }))).rejects.toThrow(/handshake/);
});

test("nothing that is sent can be read on the way", async () => {
  const sidecar = newKeys();
  const worker = await startServer(sidecar);
  let seen = "";
  const relay = createServer((near) => {
    const far = connect(worker.port, "127.0.0.1");
    for (const socket of [near, far]) socket.on("data", (bytes) => (seen += bytes)).on("error", () => {});
    near.pipe(far).pipe(near);
  });

  await whoAmI(clientOf(sidecar, { ...worker, port: await listening(relay) }));

  expect(seen.length).toBeGreaterThan(200);
  expect(seen).not.toMatch(/savedRefs|c0ffee/);
});

test("a call that does not fit the protocol is refused with the cause", async () => {
  const sidecar = newKeys();
  const client = clientOf(sidecar, await startServer(sidecar));

  await expect(client.call("savedRefs", { runId: "../r-1", repo: "app" })).rejects.toMatchObject({
    code: "bad-input",
    message: expect.stringContaining("runId"),
  });
});
