import { createPrivateKey, X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import { isAbsolute } from "node:path";
import { splitAddress } from "@candyland/contracts";
import type { TLSConfig } from "@temporalio/client";

type Env = Record<string, string>;

export interface Settings {
  namespace: string;
  taskQueue: string;
  connection: { address: string; tls: TLSConfig | false; apiKey?: string };
}

const DEFAULT_PORT = 7233;

/** Throws an error that names the variable. It repeats no value that could be a secret in the wrong place. */
export function readSettings(env: Env): Settings {
  const apiKey = valueIn(env, "CANDYLAND_TEMPORAL_API_KEY");
  if (apiKey && !/^[\x21-\x7e]+$/.test(apiKey)) {
    throw new Error("CANDYLAND_TEMPORAL_API_KEY must be the key alone, with no spaces or special characters.");
  }
  return {
    namespace: valueIn(env, "CANDYLAND_TEMPORAL_NAMESPACE") ?? "default",
    taskQueue: valueIn(env, "CANDYLAND_TEMPORAL_TASK_QUEUE") ?? "candyland",
    connection: { address: addressIn(env), tls: tlsIn(env, apiKey !== undefined), apiKey },
  };
}

const valueIn = (env: Env, name: string) => env[name]?.trim() || undefined;

function addressIn(env: Env): string {
  const address = valueIn(env, "CANDYLAND_TEMPORAL") ?? "";
  const { host, port } = splitAddress(address) ?? {};
  if (!host || Number(port) < 1 || Number(port) > 65_535) {
    throw new Error("CANDYLAND_TEMPORAL must be a host and a port, such as temporal.example.com:7233, and no URL.");
  }
  return port ? address : `${address}:${DEFAULT_PORT}`;
}

/** An API key or any setting of TLS turns it on, so that a key is never sent in the clear by an oversight. */
function tlsIn(env: Env, hasApiKey: boolean): TLSConfig | false {
  const config = {
    serverRootCACertificate: pemIn(env, "CANDYLAND_TEMPORAL_TLS_CA", "certificate"),
    clientCertPair: clientPairIn(env),
    serverNameOverride: valueIn(env, "CANDYLAND_TEMPORAL_TLS_SERVER_NAME"),
  };
  const isConfigured = Object.values(config).some((value) => value !== undefined);
  const choice = valueIn(env, "CANDYLAND_TEMPORAL_TLS")?.toLowerCase();
  if (choice === undefined) return (isConfigured || hasApiKey) && config;
  if (["on", "true", "1"].includes(choice)) return config;
  if (!["off", "false", "0"].includes(choice)) throw new Error("CANDYLAND_TEMPORAL_TLS must be on or off.");
  if (isConfigured)
    throw new Error("CANDYLAND_TEMPORAL_TLS is off, but another CANDYLAND_TEMPORAL_TLS_ variable is set.");
  return false;
}

function clientPairIn(env: Env) {
  const crt = pemIn(env, "CANDYLAND_TEMPORAL_TLS_CERT", "certificate");
  const key = pemIn(env, "CANDYLAND_TEMPORAL_TLS_KEY", "unencrypted private key");
  if (!crt && !key) return undefined;
  if (!crt || !key) throw new Error("Set both CANDYLAND_TEMPORAL_TLS_CERT and CANDYLAND_TEMPORAL_TLS_KEY, or neither.");
  if (!new X509Certificate(crt).checkPrivateKey(createPrivateKey(key))) {
    throw new Error("CANDYLAND_TEMPORAL_TLS_KEY is not the key of the certificate in CANDYLAND_TEMPORAL_TLS_CERT.");
  }
  return { crt, key };
}

function pemIn(env: Env, name: string, kind: "certificate" | "unencrypted private key"): Buffer | undefined {
  const file = valueIn(env, name);
  if (!file) return undefined;
  // A sidecar does not run in the folder from which it was started.
  if (!isAbsolute(file)) throw new Error(`${name} must be the absolute path of a PEM file.`);
  try {
    const pem = Buffer.from(readFileSync(file, "utf8").replace(/^\uFEFF/, ""));
    if (kind === "certificate") new X509Certificate(pem);
    else createPrivateKey(pem);
    return pem;
  } catch (cause) {
    const { syscall, code } = cause as NodeJS.ErrnoException;
    const problem = syscall ? `cannot be read (${code})` : `holds no ${kind} in PEM format`;
    throw new Error(`${name} names ${file}, which ${problem}.`, { cause });
  }
}
