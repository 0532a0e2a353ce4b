import { existsSync } from "node:fs";
import type { Endpoint } from "@candyland/contracts";
import { findSidecar } from "./find.ts";
import { fileIn, type Home, homeOf } from "./home.ts";

/** The home's sidecar, started first if it is down. */
export async function ensureUp(home: Home = homeOf()): Promise<Endpoint> {
  const running = await findSidecar(home);
  if (running) return running;
  const { startSidecar } = await import("./start.ts");
  return startSidecar(home);
}

/** For commands that need no sidecar: work that a crash or a reboot interrupted still goes on. */
export async function ensureUpIfUnfinished(home: Home): Promise<void> {
  if (existsSync(fileIn(home, "unfinished"))) await ensureUp(home);
}
