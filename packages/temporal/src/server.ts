import { Client, Connection, isGrpcServiceError, NamespaceNotFoundError } from "@temporalio/client";
import type { Settings } from "./settings.ts";

const ANSWER_TIMEOUT_MS = 8000;

export const GrpcStatus = {
  deadlineExceeded: 4,
  notFound: 5,
  permissionDenied: 7,
  resourceExhausted: 8,
  unimplemented: 12,
  unavailable: 14,
  unauthenticated: 16,
} as const;

/** A call that failed, in the user's words. */
export class ServerError extends Error {
  constructor(
    message: string,
    /** Whether a setting is wrong, so that waiting will not help. */
    readonly isMisconfigured: boolean,
    cause: unknown,
  ) {
    super(message, { cause });
  }
}

/** The SDK wraps gRPC's error in some of its own. */
function grpcErrorIn(error: unknown): { code: number; details: string } | undefined {
  if (isGrpcServiceError(error)) return error;
  return error instanceof Error ? grpcErrorIn(error.cause) : undefined;
}

export const statusOf = (error: unknown): number | undefined => grpcErrorIn(error)?.code;

/** A connection to Temporal, which is made on first use and again after an outage. */
export class Server {
  readonly client: Client;
  private readonly connection: Connection;
  private hasAnswered = false;

  constructor(readonly settings: Settings) {
    this.connection = Connection.lazy({
      ...settings.connection,
      // The default one tries again in silence, and the caller wants to say why work waits.
      interceptors: [],
      // A worker's native connection uses no proxy, and both must reach the same server.
      channelArgs: {
        "grpc.max_reconnect_backoff_ms": 2000,
        "grpc.enable_http_proxy": 0,
        "grpc.use_local_subchannel_pool": 1,
      },
    });
    this.client = new Client({ connection: this.connection, namespace: settings.namespace, identity: "candyland" });
  }

  get service() {
    return this.connection.workflowService;
  }

  /** Gives `request` a deadline, and explains its failure. */
  async call<T>(request: () => Promise<T>, timeoutMs = ANSWER_TIMEOUT_MS): Promise<T> {
    try {
      const answer = await this.connection.withDeadline(Date.now() + timeoutMs, request);
      this.hasAnswered = true;
      return answer;
    } catch (error) {
      throw this.explained(error);
    }
  }

  /** Fails unless the server can be reached, accepts this client and has the namespace. */
  async describeNamespace() {
    const { namespace } = this.settings;
    return (await this.call(() => this.service.describeNamespace({ namespace }))).namespaceInfo;
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  private explained(error: unknown): ServerError {
    const { namespace, connection } = this.settings;
    const server = `Temporal at ${connection.address}`;
    const status = statusOf(error);
    const detail = this.detailOf(error);
    const misconfigured = (message: string) => new ServerError(message, true, error);

    if (status === GrpcStatus.unauthenticated || status === GrpcStatus.permissionDenied) {
      const remedy = "Check CANDYLAND_TEMPORAL_API_KEY and CANDYLAND_TEMPORAL_NAMESPACE.";
      return misconfigured(`${server} denies access (${detail}). ${remedy}`);
    }
    if (error instanceof NamespaceNotFoundError || (status === GrpcStatus.notFound && /^namespace /i.test(detail))) {
      return misconfigured(`${server} has no namespace "${namespace}". Check CANDYLAND_TEMPORAL_NAMESPACE.`);
    }
    if (/certificate|SSL routines|altnames/i.test(detail)) {
      return misconfigured(`TLS with ${server} failed (${detail}). Check the CANDYLAND_TEMPORAL_TLS variables.`);
    }
    if (status === GrpcStatus.deadlineExceeded) return new ServerError(`${server} does not answer.`, false, error);
    if (status !== GrpcStatus.unavailable)
      return new ServerError(`${server} failed a request (${detail}).`, false, error);
    // A server that wants TLS, or a client certificate, only closes the connection.
    const mayWantTls = !this.hasAnswered && !/ECONNREFUSED|UNREACH|ETIMEDOUT|resolution/.test(detail);
    const remedy = connection.tls
      ? "Check the CANDYLAND_TEMPORAL_TLS variables."
      : "If it uses TLS, set CANDYLAND_TEMPORAL_TLS=on.";
    return new ServerError(`${server} cannot be reached (${detail}).${mayWantTls ? ` ${remedy}` : ""}`, false, error);
  }

  /** The cause alone, without gRPC's notes and time, so that one problem always reads the same. */
  private detailOf(error: unknown): string {
    const text = grpcErrorIn(error)?.details ?? (error instanceof Error ? error.message : String(error));
    const cause = text
      .replace(/^No connection established\. Last error: (Error: )?/, "")
      .replace(/\s*(Resolution note:|\(\d{4}-\d\d-\d\dT).*$/s, "")
      .replace(/\w+:error:\w+:(SSL routines):\w*:([^:]+):.*/s, "$1: $2")
      .replace(/[.\s]+$/, "");
    const { apiKey } = this.settings.connection;
    return apiKey ? cause.replaceAll(apiKey, "[API key]") : cause;
  }
}
