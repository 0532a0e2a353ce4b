import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { denialsIn } from "./denials.ts";

const home = realpathSync(mkdtempSync(join(tmpdir(), "denials-")));
afterAll(() => rmSync(home, { recursive: true }));
for (const folder of ["work", "app", "app/.git", "my tool", ".tool", ".aws", ".candyland"])
  mkdirSync(join(home, folder));
for (const file of [".gitconfig", ".bashrc", ".aws/credentials", ".candyland/endpoint.json", "docker.sock"])
  writeFileSync(join(home, file), "");

const place = {
  home,
  cwd: join(home, "work"),
  checkouts: [join(home, "app"), join(home, "app/.git")],
  closed: [join(home, ".candyland")],
  isOnWorker: false,
  rules: [
    ...["work", ".gitconfig"].map((name) => ({ path: join(home, name), access: "write" })),
    ...[".aws", ".candyland", "docker.sock"].map((name) => ({ path: join(home, name), access: "hidden" })),
  ],
};

const found = (output: string) =>
  denialsIn(output.replaceAll("HOME", home), place).map(
    ({ action, remedy }) => `${action}: ${remedy.match(/with it, (.+) to sandbox/)?.[1]}`,
  );

test.each([
  ["touch: cannot touch 'HOME/.bashrc': Read-only file system", 'writing to ~/.bashrc: add "~/.bashrc"'],
  ["/bin/sh: 1: cannot create HOME/.tool/lock: Read-only file system", 'writing to ~/.tool/lock: add "~/.tool"'],
  ["sh: 1: cannot create HOME/my tool/a: Read-only file system", 'writing to ~/my tool/a: add "~/my tool"'],
  [
    "bash: line 1: HOME/.history: Read-only file system",
    'writing to ~/.history: create that file, and add "~/.history"',
  ],
  [
    "sh: 2: cannot create HOME/app/a.log: Read-only file system",
    'writing to ~/app/a.log: create that file, and add "~/app/a.log"',
  ],
  ["mkdir: cannot create directory ‘HOME/.tool.d’: Read-only file system", 'writing to ~/.tool.d: add "~/.tool.d/"'],
  ["Error: EROFS: read-only file system, mkdir 'HOME/.new/a/b'", 'writing to ~/.new/a/b: add "~/.new/"'],
  ["EROFS: read-only file system, open 'HOME/.tool/a.tmp.8.16b65b7d'", 'writing to ~/.tool/a: add "~/.tool"'],
  ["OSError: [Errno 30] Read-only file system: '../.tool/x'", 'writing to ~/.tool/x: add "~/.tool"'],
  ["java.io.FileNotFoundException: HOME/.tool/x (Read-only file system)", 'writing to ~/.tool/x: add "~/.tool"'],
  [
    "error: failed to create `HOME/.tool`\n\nCaused by:\n  Read-only file system (os error 30)",
    'writing to ~/.tool: add "~/.tool"',
  ],
  [
    "error: could not lock config file HOME/.gitconfig: Read-only file system",
    'replacing ~/.gitconfig: add its folder "~"',
  ],
  ["Error: ENOENT: no such file or directory, mkdir 'HOME/.new/a'", 'writing to ~/.new/a: add "~/.new/"'],
  ["fatal: could not create work tree dir 'HOME/c': Read-only file system", 'writing to ~/c: add "~/c/"'],
  [
    `  File "<frozen os>", line 225, in makedirs\nOSError: [Errno 30] Read-only file system: 'HOME/.new'`,
    'writing to ~/.new: add "~/.new/"',
  ],
  [
    "    os.mkdir(self, mode)\nOSError: [Errno 30] Read-only file system: 'HOME/.new'",
    'writing to ~/.new: add "~/.new/"',
  ],
  [
    `  File "/lib/tempfile.py", line 368, in mkdtemp\n    _os.mkdir(file, 0o700)\nOSError: [Errno 30] Read-only file system: 'HOME/.tool/tmprly0m7vy'`,
    'writing to ~/.tool/tmprly0m7vy: add "~/.tool"',
  ],
  [
    "sed: couldn't open temporary file HOME/app/sedyP35Nc: Read-only file system",
    "writing to ~/app/sedyP35Nc: undefined",
  ],
  ["sed: couldn't open temporary file HOME/sedyP35Nc: Read-only file system", 'writing to ~/sedyP35Nc: add "~"'],
  ["Error: EROFS: read-only file system, mkdtemp 'HOME/.tool/a-XXXXXX'", 'writing to ~/.tool/a-XXXXXX: add "~/.tool"'],
  [
    "touch: cannot touch 'HOME/app/.candyland.json': Read-only file system",
    "writing to ~/app/.candyland.json: undefined",
  ],
  [
    "fatal: Unable to create 'HOME/app/.git/index.lock': Read-only file system",
    "writing to ~/app/.git/index.lock: undefined",
  ],
  [
    "Error: EROFS: read-only file system, mkdir 'HOME/.node-spawn-wrap-14-0a1b2c3d4e5f'",
    'writing to ~/.node-spawn-wrap-14-0a1b2c3d4e5f: add "~"',
  ],
  ["touch: cannot touch 'b.txt': Read-only file system", "writing to b.txt: add the folder that this is in"],
  ["cat: HOME/.aws/credentials: No such file or directory", 'reading ~/.aws/credentials: add "~/.aws/credentials"'],
  [
    "Cannot connect to the Docker daemon at unix://HOME/docker.sock. Is it running?",
    'reading ~/docker.sock: add "~/docker.sock"',
  ],
  ["cat: HOME/.candyland/endpoint.json: No such file or directory", "reading ~/.candyland/endpoint.json: undefined"],
])("finds the path and a setting that opens it in %j", (output, denial) => {
  expect(found(output)).toEqual([denial]);
});

test.each([
  "cat: HOME/.aws/config: No such file or directory",
  "cat: HOME/.tool: Permission denied",
  "EROFS: read-only file system, open 'HOME/work/a'",
  "Error: ENOENT: no such file or directory, mkdir 'build/a'",
  "throw new Error(\"EROFS: read-only file system, open '/etc/a'\");",
  "    12\tsh: 1: cannot create /etc/a: Read-only file system",
  "+touch: cannot touch '/etc/a': Read-only file system",
  "If you get permission denied, put the key in ~/.aws and retry.",
])("does not blame the sandbox for %j", (output) => {
  expect(found(output)).toEqual([]);
});

test.each([
  ["touch: cannot touch 'HOME/.bashrc': Read-only file system", 'add "~/.bashrc" to sandboxWrite'],
  ["cat: HOME/.aws/credentials: No such file or directory", 'add "~/.aws/credentials" to sandboxRead'],
])("on a worker, the remedy for %s is a setting of the worker's", (output, step) => {
  const [denial] = denialsIn(output.replace("HOME", home), { ...place, isOnWorker: true });
  expect(denial?.remedy).toBe(
    `If you trust agents with it, ${step} in the worker's config.json, and restart the worker.`,
  );
});
