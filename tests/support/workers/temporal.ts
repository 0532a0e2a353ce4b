import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { TemporalServer } from "@candyland/replay";
import { onTestFinished } from "vitest";
import { localTools } from "../programs.ts";
import type { Context } from "../world.ts";

/**
 * Temporal's real dev server, on loopback until the test ends. Start it before the world, and give that its `env`.
 * `config` holds values of the server's dynamic configuration.
 */
export async function startTemporal(context?: Context, config = {}) {
  const folder = mkdtempSync(join(tmpdir(), "temporal-"));
  const server = await TemporalServer.create(folder, [process.env.PATH, localTools].join(delimiter), config);
  (context?.onTestFinished ?? onTestFinished)(async () => {
    await server.kill();
    rmSync(folder, { recursive: true, force: true });
  });
  await server.start();
  return server;
}
