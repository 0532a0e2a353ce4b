import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startTemporal } from "../../support/workers/temporal.ts";
import { makeCertificates, startGateway } from "../../support/workers/temporal-gateway.ts";
import { adapter, createTaker, never, openQueue, queuedRun, startTaker } from "./queue.ts";

async function expectClaim(env) {
  await startTaker(env, "a");
  expect((await openQueue(env).nextClaim(queuedRun(), undefined, never)).worker.name).toBe("a");
}

/** A sidecar's request fails with it, and a worker does not start. */
async function expectRefusal(env, message: string | RegExp) {
  await expect(openQueue(env).nextClaim(queuedRun(), undefined, never)).rejects.toThrow(message);
  await expect(openQueue(env).workers()).rejects.toThrow(message);
  await expect(adapter.takeRuns(env, createTaker("refused"))).rejects.toThrow(message);
}

test("an API key is sent over TLS, and a wrong key or an untrusted server is named", async () => {
  const { env } = await startGateway(await startTemporal(), { apiKey: "the-right-key" });

  await expectClaim(env);

  await expectRefusal(
    { ...env, CANDYLAND_TEMPORAL_API_KEY: "the-wrong-key" },
    "denies access (unknown key in Bearer [API key]). Check CANDYLAND_TEMPORAL_API_KEY",
  );
  const failure = /^TLS with Temporal at .* failed \(.+\)\. Check the CANDYLAND_TEMPORAL_TLS variables/;
  await expectRefusal({ ...env, CANDYLAND_TEMPORAL_TLS_CA: makeCertificates().ca.cert }, failure);
  await expectRefusal({ ...env, CANDYLAND_TEMPORAL_TLS_SERVER_NAME: "other.test" }, failure);
  await expect(openQueue({ CANDYLAND_TEMPORAL: env.CANDYLAND_TEMPORAL }).workers()).rejects.toThrow(
    "If it uses TLS, set CANDYLAND_TEMPORAL_TLS=on.",
  );
});

test("a client certificate is presented, also from files with a byte order mark and CRLF", async () => {
  const { env } = await startGateway(await startTemporal(), { isMutual: true });
  for (const file of [env.CANDYLAND_TEMPORAL_TLS_CA, env.CANDYLAND_TEMPORAL_TLS_CERT, env.CANDYLAND_TEMPORAL_TLS_KEY]) {
    writeFileSync(file, `\uFEFF${readFileSync(file, "utf8").replaceAll("\n", "\r\n")}`);
  }

  await expectClaim(env);

  const anonymous = { ...env, CANDYLAND_TEMPORAL_TLS_CERT: "", CANDYLAND_TEMPORAL_TLS_KEY: "" };
  await expect(openQueue(anonymous).workers()).rejects.toThrow("CANDYLAND_TEMPORAL_TLS");
});

test("the namespace must exist, and a key is not sent to a server without TLS", async () => {
  const temporal = await startTemporal();
  const env = { ...temporal.env, CANDYLAND_TEMPORAL_NAMESPACE: "team" };

  await expectRefusal(env, 'has no namespace "team". Check CANDYLAND_TEMPORAL_NAMESPACE.');
  await expect(openQueue(env).withdraw("r-1")).rejects.toThrow('has no namespace "team"');
  await expectRefusal({ ...temporal.env, CANDYLAND_TEMPORAL_API_KEY: "a-key" }, /^TLS with Temporal .* failed/);
  await expectClaim({ ...temporal.env, CANDYLAND_TEMPORAL_API_KEY: "a-key", CANDYLAND_TEMPORAL_TLS: "off" });
});

test("a bad setting is refused by its name, before anything is connected", () => {
  const { ca, client, server } = makeCertificates();
  const refusals = [
    [{ "": "https://user:secret@temporal.test" }, /^CANDYLAND_TEMPORAL must be a host and a port(?!.*secret)/],
    [{ "": "127.0.0.1:70000" }, "must be a host and a port"],
    [{ _API_KEY: "Bearer abc" }, "CANDYLAND_TEMPORAL_API_KEY must be the key alone"],
    [{ _TLS: "maybe" }, "CANDYLAND_TEMPORAL_TLS must be on or off."],
    [{ _TLS: "off", _TLS_CA: ca.cert }, "CANDYLAND_TEMPORAL_TLS is off, but"],
    [{ _TLS_CA: `${ca.cert}.gone` }, "which cannot be read (ENOENT)"],
    [{ _TLS_CA: ca.key }, "which holds no certificate"],
    [{ _TLS_CERT: client.cert }, "Set both"],
    [{ _TLS_CERT: client.cert, _TLS_KEY: client.cert }, "which holds no unencrypted private key"],
    [{ _TLS_CERT: client.cert, _TLS_KEY: server.key }, "is not the key of the certificate"],
    [
      { _TLS_KEY: readFileSync(client.key, "utf8") },
      /^CANDYLAND_TEMPORAL_TLS_KEY must be the absolute path of a PEM file.$/,
    ],
  ];
  for (const [settings, message] of refusals) {
    const named = Object.entries({ "": "127.0.0.1:1", ...settings }).map(([end, value]) => [
      `CANDYLAND_TEMPORAL${end}`,
      value,
    ]);
    expect(() => adapter.openQueue(Object.fromEntries(named))).toThrow(message);
  }
});
