import { lstatSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Env, findProgram, run } from "@candyland/process";
import { realPathOf } from "../../config/paths.ts";
import { inOrderOfPrecedence, rulesFor } from "../rules.ts";
import type { Overlay, PathRule, Policy, Sandbox, Unavailable } from "../sandbox.ts";
import { prepareMountPoints, privateFolders, TEMP } from "./private-folders.ts";

const PROBE_TIMEOUT_MS = 30_000;

/** What a container leaves to root, so that `tar` and `su` work. With the others, root could undo the mounts. */
const ROOT_CAPABILITIES = "CHOWN DAC_OVERRIDE FOWNER FSETID KILL NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID";

/** The network is shared. The rest is read-only or the sandbox's own, and ends with the process that started it. */
const isolation = () => [
  ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
  // Root needs no capability to change the kernel's settings, some of which name a program to run.
  ...["--ro-bind", "/proc/sys", "/proc/sys"],
  ...["--unshare-pid", "--unshare-ipc", "--die-with-parent"],
  ...(process.getuid?.() === 0 ? asRoot : []),
];

const asRoot = [
  ...["--cap-drop", "ALL"],
  ...ROOT_CAPABILITIES.split(" ").flatMap((name) => ["--cap-add", `CAP_${name}`]),
];

export const bubblewrap: Sandbox = {
  name: "bubblewrap",
  ownError: /^bwrap: /,

  async probe(env) {
    const program = findProgram("bwrap", env);
    if (!program) return { detail: "bubblewrap (bwrap) was not found", remedy: installRemedy(env) };
    const { code, stderr } = await tryShell(program, [], ":");
    return code === 0 ? { program } : whyItFails(stderr.trim());
  },

  async canOverlay(program, overlay) {
    const script = 'mkdir "$0/.candyland-probe-$$" && rmdir "$0/.candyland-probe-$$"';
    return (await tryShell(program, overlayArgs(overlay), script, overlay.path)).code === 0;
  },

  wrap(program, policy, given) {
    const env: Env = { ...given, TMPDIR: TEMP, ...(given.TMP && { TMP: TEMP }), ...(given.TEMP && { TEMP }) };
    // These would have bwrap itself, which is still outside, load a library from the worktree.
    const loaderVariables = Object.entries(env).filter(([name]) => name.startsWith("LD_"));
    for (const [name] of loaderVariables) delete env[name];
    const { mounts, rules } = mountsFor(policy, given);
    const args = [...isolation(), ...mounts, ...loaderVariables.flatMap((variable) => ["--setenv", ...variable])];
    return { sandbox: { args: [program, ...args, "--"], staysAsParent: true }, env, rules };
  },
};

const tryShell = (program: string, options: string[], ...script: string[]) =>
  run(program, [...isolation(), ...options, "--", "/bin/sh", "-c", ...script], {
    cwd: "/",
    env: { PATH: "/usr/bin:/bin" },
    timeoutMs: PROBE_TIMEOUT_MS,
    leftovers: "end",
  });

type Mount = { path: string } & (
  | { access: PathRule["access"] }
  | { access: "private" }
  | { access: "overlay"; overlay: Overlay }
);

function mountsFor(policy: Policy, env: Env): { mounts: string[]; rules: PathRule[] } {
  const { folders, shown, links } = privateFolders(policy, env);
  const wanted = inOrderOfPrecedence<Mount>([
    ...folders.map((path) => ({ path, access: "private" as const })),
    ...rulesFor("read", shown),
    ...policy.overlays.map((overlay) => ({ path: overlay.path, access: "overlay" as const, overlay })),
    ...policy.rules,
  ]);
  // Each mount takes time, so one that changes nothing is left out. A writable folder's keeps it from being moved,
  // and a writable file's would keep it from being replaced.
  const needed: Mount[] = [];
  for (const mount of wanted) {
    const outer = needed.findLast(({ path }) => mount.path.startsWith(`${path}/`))?.access ?? "read";
    const changesNothing = outer === "read" || outer === "hidden" || (outer === "write" && !isFolder(mount.path));
    if (mount.access !== outer || !changesNothing) needed.push(mount);
  }
  prepareMountPoints(policy.tempFolder, needed, links);

  // A hidden folder is empty, and what is written there is thrown away. One that shows a part is read-only instead.
  const partlyHidden = needed.filter(
    ({ access, path }) => access === "hidden" && needed.some((inner) => inner.path.startsWith(`${path}/`)),
  );
  return {
    mounts: [
      ...needed.flatMap((mount) => argsOf(mount, policy)),
      // This comes last, since mount points are first made inside them.
      ...partlyHidden.flatMap(({ path }) => ["--remount-ro", path]),
    ],
    rules: needed.map(({ path, access }) => ({
      path,
      access: access === "overlay" ? "write" : access === "private" ? "hidden" : access,
    })),
  };
}

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;

function argsOf(mount: Mount, { tempFolder }: Policy): string[] {
  const { path } = mount;
  switch (mount.access) {
    case "read":
      return ["--ro-bind-try", path, path];
    case "write":
      return [path.startsWith("/dev/") ? "--dev-bind" : "--bind", path, path];
    case "hidden":
      return isFolder(path) ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path];
    case "private":
      return path === realPathOf(TEMP) ? ["--bind", tempFolder, path] : ["--tmpfs", path];
    case "overlay":
      return overlayArgs(mount.overlay);
  }
}

function overlayArgs({ path, changesFolder }: Overlay): string[] {
  const folders = ["upper", "work"].map((name) => join(changesFolder, name));
  for (const folder of folders) mkdirSync(folder, { recursive: true });
  return ["--overlay-src", path, "--overlay", ...folders, path];
}

const installCommands = {
  "apt-get": "apt-get install bubblewrap",
  dnf: "dnf install bubblewrap",
  pacman: "pacman -S bubblewrap",
  zypper: "zypper install bubblewrap",
  apk: "apk add bubblewrap",
};

const toRun = (command: string) => `Run \`${process.getuid?.() === 0 ? "" : "sudo "}${command}\`.`;

function installRemedy(env: Env): string {
  const withSystem = { PATH: `${env.PATH}:/usr/bin:/sbin` };
  const [, command] = Object.entries(installCommands).find(([manager]) => findProgram(manager, withSystem)) ?? [];
  return command ? toRun(command) : "Install the package bubblewrap.";
}

/** Kernel settings that forbid user namespaces, each with the value that does so and one that allows them. */
const namespaceSettings = [
  ["kernel.apparmor_restrict_unprivileged_userns", "1", "0"],
  ["kernel.unprivileged_userns_clone", "0", "1"],
  ["user.max_user_namespaces", "0", "15000"],
] as const;

function whyItFails(stderr: string): Unavailable {
  const detail = `bubblewrap cannot start a sandbox (${stderr || "it gave no reason"})`;
  const isThere = (file: string) => lstatSync(file, { throwIfNoEntry: false }) !== undefined;
  const setting = namespaceSettings.find(([name, forbidding]) => {
    const file = `/proc/sys/${name.replace(".", "/")}`;
    return isThere(file) && readFileSync(file, "utf8").trim() === forbidding;
  });
  if (setting) return { detail, remedy: toRun(`sysctl -w ${setting[0]}=${setting[2]}`) };
  if (["/.dockerenv", "/run/.containerenv"].some(isThere))
    return { detail, remedy: "Start this container with `--privileged`." };
  return { detail, remedy: toRun("sysctl -w user.max_user_namespaces=15000") };
}
