import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Runtimes } from "../../../apps/candyland/src/agents/runtime.ts";
import { locateHome } from "../../../apps/candyland/src/config/home.ts";
import { SidecarRedactor } from "../../../apps/candyland/src/config/secrets/sidecar-redactor.ts";
import { loadSettings } from "../../../apps/candyland/src/config/settings/settings.ts";
import type { ForgeFactory } from "../../../apps/candyland/src/forge/forge.ts";
import { openLog } from "../../../apps/candyland/src/services/system/log.ts";
import { startSidecar } from "../../../apps/candyland/src/sidecar.ts";
import { openDatabase, STORE_FILE } from "../../../apps/candyland/src/store/db/database.ts";
import manifest from "../../../package.json" with { type: "json" };
import { assets } from "../programs.ts";
import { SidecarClient } from "./client.ts";

type StoreFiles = [name: string, bytes: Buffer][];

/** The sidecar's sources, started inside the test's own process with the given runtimes and forge. */
export class InProcessSidecar extends SidecarClient {
  private running?: Awaited<ReturnType<typeof startSidecar>>;

  constructor(
    folder: string,
    env,
    private readonly ports: { runtimes: Runtimes; forge: ForgeFactory },
  ) {
    super(folder, env);
  }

  get isRunning() {
    return this.running !== undefined;
  }

  async start(options: { env?: Record<string, string> } = {}) {
    if (this.running) throw new Error("The sidecar is running already.");
    const env = { ...this.env, ...options.env };
    const home = locateHome(env);
    if (!existsSync(home.store)) writeStore(home.store, emptyStore());
    const redactor = new SidecarRedactor(env);
    this.running = await startSidecar({
      ...this.ports,
      home,
      env,
      assets,
      redactor,
      settings: loadSettings(home.config, env),
      version: manifest.version,
      log: openLog(home.log, redactor),
      shutDown: () => this.stop(),
    });
  }

  async stop() {
    const { running } = this;
    this.running = undefined;
    await running?.stop();
  }

  /** Leaves the store as a kill at this moment would: whatever the sidecar writes on its way down is taken back. */
  async kill() {
    const { store } = locateHome(this.env);
    const files = readStore(store);
    await this.stop();
    writeStore(store, files);
  }
}

let migrated: StoreFiles | undefined;

/** The migrations run once for each worker. */
function emptyStore(): StoreFiles {
  if (migrated) return migrated;
  const folder = mkdtempSync(join(tmpdir(), "store-"));
  openDatabase(folder, join(assets, "migrations")).$client.close();
  migrated = readStore(folder);
  rmSync(folder, { recursive: true });
  return migrated;
}

function readStore(folder: string): StoreFiles {
  const names = readdirSync(folder).filter((name) => [STORE_FILE, `${STORE_FILE}-wal`].includes(name));
  return names.map((name) => [name, readFileSync(join(folder, name))]);
}

function writeStore(folder: string, files: StoreFiles) {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const [name, bytes] of files) writeFileSync(join(folder, name), bytes);
}
