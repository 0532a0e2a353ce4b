import { FLOW_VERSION } from "../execution/flows.ts";

/** What a sidecar and a worker must have in common, since each goes on from the other's rows. */
export const protocolVersion = (release: string): string => `${release}+${FLOW_VERSION}`;

export const versionMismatch = (sidecars: string, workers: string): string =>
  `It runs version ${workers}, and the sidecar ${sidecars}. Update whichever is older.`;
