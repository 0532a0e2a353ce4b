import { mkdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

/** Windows cannot start a shell or find a program without these. */
const SYSTEM_VARIABLES = ["SystemRoot", "ComSpec", "PATHEXT"];

/** An environment with its own home under `folder`, and nothing of the caller's but where programs are. */
export function cleanEnvironment(folder: string): Record<string, string> & { HOME: string } {
  const home = join(folder, "home");
  const temp = join(folder, "tmp");
  for (const path of [home, temp]) mkdirSync(path, { recursive: true });
  const system = SYSTEM_VARIABLES.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []));
  return {
    ...Object.fromEntries(system),
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    HOME: home,
    USERPROFILE: home,
    TMPDIR: temp,
    GIT_CONFIG_NOSYSTEM: "1",
    // Otherwise gh may contact github.com, and glab gitlab.com.
    GH_HOST: "github.localhost",
    GH_NO_UPDATE_NOTIFIER: "1",
    GLAB_CHECK_UPDATE: "false",
    GLAB_SEND_TELEMETRY: "false",
    CANDYLAND_HOME: join(folder, "candyland"),
    CANDYLAND_PORT: "0",
    // Otherwise the sidecar asks the real machine not to sleep.
    CANDYLAND_KEEP_AWAKE: "off",
  };
}
