import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { connect, createSecureServer } from "node:http2";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

const SERVER_NAME = "temporal.test";
const UNAUTHENTICATED = 16;

/** A CA, with a certificate for the server and one for a client, as paths of PEM files. */
export function makeCertificates() {
  const folder = mkdtempSync(join(tmpdir(), "certificates-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const make = (name: string, ...flags: string[]) => {
    const [cert, key] = [join(folder, `${name}.pem`), join(folder, `${name}.key`)];
    const newKey = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", key];
    execFileSync("openssl", ["req", "-x509", ...newKey, "-subj", `/CN=${name}`, "-out", cert, ...flags], {
      stdio: "pipe",
    });
    return { cert, key };
  };
  const ca = make("ca");
  const signed = ["-CA", ca.cert, "-CAkey", ca.key, "-addext", "basicConstraints=CA:FALSE"];
  const server = make("server", ...signed, "-addext", `subjectAltName=DNS:${SERVER_NAME}`);
  return { ca, server, client: make("client", ...signed) };
}

/**
 * Stands in front of the dev server, which has neither TLS nor logins, and asks for an API key or a client certificate.
 * Its `env` has all that a client needs.
 */
export async function startGateway(temporal, { apiKey = undefined, isMutual = false }) {
  const { ca, server, client } = makeCertificates();
  const upstream = connect(`http://${temporal.address}`).on("error", () => {});
  const gateway = createSecureServer({
    ca: readFileSync(ca.cert),
    cert: readFileSync(server.cert),
    key: readFileSync(server.key),
    requestCert: isMutual,
    rejectUnauthorized: isMutual,
  });
  gateway.on("stream", (stream, headers) => {
    stream.on("error", () => {});
    if (!apiKey || headers.authorization === `Bearer ${apiKey}`) return forward(stream, upstream.request(headers));
    // It repeats the key, as a careless server might.
    const refusal = { "grpc-status": UNAUTHENTICATED, "grpc-message": `unknown key in ${headers.authorization}` };
    stream.respond({ "content-type": "application/grpc", ...refusal }, { endStream: true });
  });
  await once(gateway.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    gateway.close();
    upstream.destroy();
  });

  const env = {
    CANDYLAND_TEMPORAL: `127.0.0.1:${gateway.address().port}`,
    CANDYLAND_TEMPORAL_TLS_CA: ca.cert,
    CANDYLAND_TEMPORAL_TLS_SERVER_NAME: SERVER_NAME,
    ...(apiKey && { CANDYLAND_TEMPORAL_API_KEY: apiKey }),
    ...(isMutual && { CANDYLAND_TEMPORAL_TLS_CERT: client.cert, CANDYLAND_TEMPORAL_TLS_KEY: client.key }),
  };
  return { env };
}

/** gRPC puts its status in the trailers, or in the headers of a response that has no body. */
function forward(stream, request) {
  let trailers = {};
  request.on("error", () => stream.destroy()).on("trailers", (received) => (trailers = received));
  request.on("response", (headers) => {
    if (stream.destroyed) return;
    if ("grpc-status" in headers) return stream.respond(headers, { endStream: true });
    stream.respond(headers, { waitForTrailers: true });
    stream.on("wantTrailers", () => stream.sendTrailers(trailers));
    request.pipe(stream);
  });
  stream.on("close", () => request.destroy()).pipe(request);
}
