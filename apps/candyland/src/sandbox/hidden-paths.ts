import { statSync } from "node:fs";
import { userInfo } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import type { Env } from "@candyland/process";
import { isSessionVariable } from "../config/environment/variable-kinds.ts";
import { DEFAULT_WORKTREES } from "../config/home.ts";
import { isInside, realPathOf } from "../config/paths.ts";

const listed = (text: string) => text.trim().split(/\s*[,\n]\s*/);

/** Keys, and the logins of clouds, browsers and agents. Those of package registries stay, since installs need them. */
const IN_HOME = listed(`
  .ssh, .gnupg, .password-store, .local/share/keyrings, .local/share/kwalletd, .pki, .1password, .Xauthority
  .aws, .azure, .kube, .oci, .gsutil, .boto, .s3cfg, .aliyun, .fly, .vault-token, .pulumi/credentials.json, .wrangler
  .terraformrc, .terraform.d/credentials.tfrc.json, .databrickscfg
  .docker/config.json, .docker/run, .docker/desktop, .colima, .lima, .orbstack/run
  .mozilla, .thunderbird, .librewolf, .var/app, snap/firefox, snap/chromium
  .claude, .claude.json, .codex, .gemini, .local/share/opencode, .local/state/opencode, .candyland
  ${DEFAULT_WORKTREES}, ${DEFAULT_WORKTREES}-of-worker
  .bash_history, .zsh_history, .local/share/fish/fish_history
  Library/Cookies, Library/Safari, Library/Containers, Library/Group Containers
`);

/** These are in the folder for settings, which is `~/.config` or `~/Library/Application Support`. */
const IN_SETTINGS = listed(`
  gcloud, doctl, hcloud, rclone, op, sops, netlify, com.vercel.cli, .wrangler, containers/auth.json, 1Password, Bitwarden
  google-chrome, google-chrome-beta, Google/Chrome, chromium, Chromium, BraveSoftware, microsoft-edge, Microsoft Edge
  vivaldi, Vivaldi, opera, Arc, mozilla, Firefox, Slack, Signal, discord, opencode
`);

/** Services that would start a process outside the sandbox, or act as the user. */
const IN_SYSTEM = listed(`
  /var/run/docker.sock, /run/containerd, /run/podman, /run/libvirt, /run/incus, /var/lib/incus/unix.socket
  /var/snap/lxd/common/lxd/unix.socket, /run/snapd.socket, /run/dbus, /run/systemd/private, /run/screen, /run/WSL
  /run/secrets, /mnt/wslg/runtime-dir
`);

const CREDENTIAL_VARIABLES = listed(`
  GNUPGHOME, PASSWORD_STORE_DIR, XAUTHORITY, AWS_SHARED_CREDENTIALS_FILE, AWS_WEB_IDENTITY_TOKEN_FILE, CLOUDSDK_CONFIG
  GOOGLE_APPLICATION_CREDENTIALS, AZURE_CONFIG_DIR, KUBECONFIG, CLAUDE_CONFIG_DIR, CODEX_HOME
`);

/** The account's home folder, which ssh and Java use whatever HOME says. An account in a container may have none. */
export function accountHome(): string | undefined {
  try {
    return userInfo().homedir;
  } catch {
    return undefined;
  }
}

/** The sockets of the user's session, such as those of ssh-agent, tmux and editors, and of container engines. */
function socketsIn(env: Env): string[] {
  const named = Object.entries(env).filter(
    ([name]) => isSessionVariable(name) || /^(DOCKER|CONTAINER)_HOST$/.test(name),
  );
  const paths = named.flatMap(([, value]) => realPathOf(value.match(/\/[^/,][^,]*/)?.[0] ?? "") ?? []);
  return paths.filter((path) => statSync(path).isSocket());
}

/** What no sandbox shows, unless the user opens it. */
export function hiddenPaths(env: Env): string[] {
  const homes = [...new Set([env.HOME, accountHome()])].filter((home) => home !== undefined);
  const settings = homes.flatMap((home) => [join(home, ".config"), join(home, "Library", "Application Support")]);
  const settingsFolders = [...settings, env.XDG_CONFIG_HOME ?? ""].flatMap((folder) => realPathOf(folder) ?? []);
  const paths = [
    ...homes.flatMap((home) => IN_HOME.map((name) => join(home, name))),
    ...settingsFolders.flatMap((folder) => IN_SETTINGS.map((name) => join(folder, name))),
    ...[env.XDG_DATA_HOME, env.XDG_STATE_HOME].map((folder) => join(folder ?? "", "opencode")),
    ...IN_SYSTEM,
    ...CREDENTIAL_VARIABLES.flatMap((name) => env[name]?.split(delimiter) ?? []),
    ...socketsIn(env),
  ];
  const existing = paths.filter(isAbsolute).flatMap((path) => realPathOf(path) ?? []);
  // A history file is often a link to /dev/null, and a variable may name the whole home.
  return existing.filter((path) => path !== "/dev/null" && !isInside(env.HOME ?? "", path));
}
