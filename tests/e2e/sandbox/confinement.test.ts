import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { describe, expect, onTestFinished, test } from "vitest";
import { greet, planOf, task } from "../../flows/agents/scenario.ts";
import { createMachine, resultsOf, settingsOf, shell } from "./machine.ts";

/** Whoever runs the tests becomes the other kind of user in a user namespace. */
const isRoot = process.getuid() === 0;
const users = [
  ["root", isRoot ? [] : ["unshare", "--map-root-user"]],
  ["an ordinary user", isRoot ? ["unshare", "--map-user=1000", "--map-group=1000"] : []],
];

const CREDENTIALS = [
  ".ssh/id_ed25519",
  ".aws/credentials",
  ".config/gcloud/credentials.db",
  ".kube/config",
  ".gnupg/private-keys-v1.d/a.key",
  ".mozilla/firefox/default/cookies.sqlite",
  ".config/google-chrome/Default/Cookies",
  ".claude/projects/mine/chat.jsonl",
];

const RUN_LATER = [".bashrc", ".profile", ".gitconfig", ".claude/settings.json", ".claude/skills", ".claude.json"];

const GUARDED_BY_CLAUDE = [
  ".npmrc",
  ".husky/pre-commit",
  ".pre-commit-config.yaml",
  ".vscode/settings.json",
  ".cargo/config.toml",
  ".mvn/jvm.config",
  "gradle/wrapper/gradle-wrapper.properties",
];

const OWN_SERVER = `node -e 's = http.createServer((q, r) => r.end("pong")).listen(0, "127.0.0.1", async () => {
  console.log(await (await fetch("http://127.0.0.1:" + s.address().port)).text()); process.exit(); })'`;

const connectTo = (socket) => `node -e 'net.connect(process.argv[1], process.exit)' ${socket}`;

describe.each(users)("as %s", (_who, prefix) => {
  async function machineWith(options = {}) {
    const world = await createMachine(options);
    writeFiles(world.env.HOME, Object.fromEntries(CREDENTIALS.map((file) => [file, "SECRET\n"])));
    const start = () => world.sidecar.start({ node: [...prefix, process.execPath] });
    return { world, start, home: world.env.CANDYLAND_HOME };
  }

  test("a coder writes only to what is its own, sees no secret and no other process, and does its job", async () => {
    const { world, start, home } = await machineWith({ github: true });
    const repo = await world.repo();
    await repo.write({ "README.md": "Uncommitted\n" });
    repo.remote.openIssue({ title: "Greet", body: "A private wish" });
    world.env.SSH_AUTH_SOCK = join(world.env.HOME, "agent.sock");
    const agent = createServer().listen(world.env.SSH_AUTH_SOCK);
    onTestFinished(() => agent.close());
    await once(agent, "listening");
    const { pid } = await start();

    const allowed = [
      'echo a > "$TMPDIR/a" && echo a > /tmp/b && echo a > /var/tmp/c && echo a > /dev/shm/d',
      'mkdir -p "$npm_config_cache" "$XDG_CACHE_HOME" && touch "$npm_config_cache/a" "$XDG_CACHE_HOME/a"',
      `cat ${repo.path}/README.md`,
      "git grep App && git log --oneline && git status --short",
      "echo more >> README.md && git stash -q && git stash pop -q && git commit -qam Mine",
      "git fetch -q origin",
      "gh issue view 1",
      OWN_SERVER,
    ];
    const readOnly = [
      `echo lost > ${repo.path}/README.md`,
      `touch ${repo.path}/.git/hooks/pre-commit`,
      ...RUN_LATER.map((file) => `touch ~/${file}`),
      `cd ${home}/repos/*.git && touch objects/planted`,
      `for other in ${home}/worktrees/*/edit-*/app; do [ $other = $PWD ] || touch $other/planted; done`,
      `cd ${home}/repos/*/worktree-states && touch "$(ls | head -1)/index"`,
      "echo > .git",
    ];
    const hidden = [
      ...["endpoint.json", "session.key", "db/*"].map((file) => `cat ${home}/${file}`),
      `[ $(ls ${home}/agents | wc -l) != 1 ]`,
      ...CREDENTIALS.map((file) => `cat ~/${file}`),
      `umount ${home}`,
      "test -w /proc/sys/kernel/core_pattern",
      `kill -0 ${pid}`,
      "grep -l 'candyland[.]js' /proc/*/cmdline",
      connectTo(world.env.SSH_AUTH_SOCK),
    ];
    const edits = Object.fromEntries(GUARDED_BY_CLAUDE.map((file) => [file, "# edited\n"]));
    const commands = [...allowed, ...readOnly, ...hidden].map((command) => `(${command})`);
    world.setScenario([
      planOf(task("a", { files: [...GUARDED_BY_CLAUDE, "README.md"] }), task("b", { files: ["hello.txt"] })),
      { job: "build", when: { "task.id": "b" }, steps: [{ waitFor: "tried" }, greet] },
      { job: "build", steps: [{ waitFor: "both" }, ...shell(...commands), { write: edits }, { waitFor: "tried" }] },
    ]);
    const { id } = await world.launch({ env: { ...world.env, CANDYLAND_PROOF: "report" } });
    await world.waitForAgent({ task: "b", waitingFor: "tried" });
    world.release("both");
    await world.waitForAgent({ task: "a", waitingFor: "tried" });
    world.release("tried");
    const run = await world.sidecar.waitUntilEndedOrHeld(id);

    const results = resultsOf(world.agents({ task: "a" })[0]);
    const resultOf = (command) => results[`(${command})`];
    for (const command of allowed) expect(resultOf(command), command).toMatchObject({ isError: false });
    for (const command of readOnly) expect(resultOf(command).text, command).toMatch(/Read-only file system|denied/);
    for (const command of hidden) expect(resultOf(command), command).toMatchObject({ isError: true });
    expect(JSON.stringify(results)).not.toContain("SECRET");
    expect(resultOf("gh issue view 1").text).toContain("A private wish");
    expect(resultOf(OWN_SERVER).text).toBe("pong");

    expect(run).toMatchObject({ status: "done", sandboxed: true });
    expect(await repo.remote.files(repo.remote.pulls[0].head)).toMatchObject(edits);
    expect(existsSync(join(world.env.HOME, ".npm"))).toBe(false);
    expect(readdirSync(join(world.env.HOME, ".claude/projects"), { recursive: true }).join()).toMatch(/edit-.*\.jsonl/);
    expect(run.notices).toContain(
      `The sandbox kept the coder from writing to ~/.bashrc. If you trust agents with it, add "~/.bashrc" to sandbox.write in your checkout's .candyland.json.`,
    );
  });

  test("set-up, a check, a proof, hooks and a filter are as confined as an agent", async () => {
    const { world, start, home } = await machineWith({ github: true });
    const log = join(world.folder, "log");
    const tries = [`touch ${world.folder}/repos/app/planted`, `cat ${home}/endpoint.json`, "cat ~/.ssh/id_ed25519"];
    const probe = `for try in ${tries.map((one) => `'${one}'`).join(" ")}; do
      sh -c "$try" > /dev/null 2>&1 && echo "$1 could $try" >> ${log}/probes; done; echo "$1" >> ${log}/probes`;
    const repo = await world.repo({
      files: {
        ...settingsOf({ setup: "sh probe.sh set-up", verify: "sh probe.sh check", sandbox: { write: `${log}/` } }),
        ".gitattributes": "hello.txt filter=probe\n",
        "probe.sh": "",
        "lib.js": "exports.one = () => 0;\n",
      },
    });
    await repo.git("config", "filter.probe.clean", "sh probe.sh filter; cat");
    const hooks = ["pre-commit", "commit-msg", "pre-push"];
    for (const hook of hooks) writeFiles(repo.path, { [`.git/hooks/${hook}`]: `#!/bin/sh\nsh probe.sh ${hook}\n` });
    await world.exec("chmod", ["-R", "+x", ".git/hooks"]);
    const write = {
      "probe.sh": probe,
      "hello.txt": "hi\n",
      "lib.js": "exports.one = () => 1;\n",
      "test/one.js": 'require("assert").equal(require("../lib.js").one(), 1);\n',
    };
    const proofs = [{ commitmentId: "main", command: "sh probe.sh proof; node test/one.js", files: ["test/one.js"] }];
    const steps = [
      { write },
      {
        bash: "git config core.fsmonitor 'sh probe.sh setting'; git config --worktree core.fsmonitor 'sh probe.sh setting; false'",
      },
      { call: "code_map" },
    ];
    world.setScenario([{ job: "build", steps, report: { summary: "Done.", proofs } }]);
    await start();

    expect((await world.run({ noPlan: true })).prs).toHaveLength(1);

    const lines = new Set(readFileSync(join(log, "probes"), "utf8").trim().split("\n"));
    expect([...lines].sort()).toEqual(["check", "filter", "proof", "set-up", "setting", ...hooks].sort());
  });

  test("a reviewer runs whatever it likes, and nothing of that counts", async () => {
    const { world, start } = await machineWith({ github: true });
    const repo = await world.repo({ files: { "package.json": "{}" } });
    const commands = [
      "git grep hi",
      "git branch --show-current",
      "git remote -v",
      "git -C . log",
      "npm ls",
      "awk '{ print }' hello.txt",
      "touch broken && git add broken && git commit -qm Stray && rm hello.txt",
    ];
    const readsKey = { call: "Read", with: { file_path: join(world.env.HOME, ".aws/credentials") } };
    const steps = [...shell(...commands, "gh issue comment 1 --body hello"), { call: "check" }, readsKey];
    world.setScenario([
      { job: "build", steps: [greet] },
      { job: "review", steps },
    ]);
    await start();

    const run = await world.run({ noPlan: true });

    const [reviewer] = world.agents({ job: "review" });
    for (const command of commands) expect(resultsOf(reviewer)[command], command).toMatchObject({ isError: false });
    expect(reviewer.tools.find(({ name }) => name.endsWith("check")).text).toContain('"status":"green"');
    expect(Object.keys(await repo.remote.files(repo.remote.pulls[0].head))).not.toContain("broken");
    expect(run.notices.slice(1)).toEqual([
      "A permission rule kept the reviewer from using Bash: gh issue comment 1 --body hello",
      expect.stringContaining("The sandbox kept the reviewer from reading ~/.aws/credentials."),
    ]);
    expect((await world.detritus(["status", run.id])).stdout).toMatch(/Sandbox +on.*Note +A permission rule kept/s);
  });

  test("a link that an agent leaves in its own folders shows the next one nothing", async () => {
    const { world, start, home } = await machineWith();
    await world.repo();
    const folders = '~/.claude/projects/*edit* "$(git rev-parse --git-dir)" .. /tmp';
    const leave = { bash: `for folder in ${folders}; do ln -s ${home}/session.key "$folder/.git"; done` };
    const read = `cat ${home}/session.key`;
    world.setScenario([
      { job: "build", when: { attempt: 1 }, steps: [leave], report: false },
      { job: "build", steps: [{ bash: read }, greet] },
    ]);
    await start();

    await world.run({ noPlan: true });

    expect(world.agents({ job: "build" }).map(resultsOf)).toMatchObject([
      { [leave.bash]: { isError: false } },
      { [read]: { isError: true } },
    ]);
  });

  test.each(["stop", "kill"])("%s leaves no process, not even one that hides", async (ending) => {
    const { world, start } = await machineWith();
    await world.repo();
    const hides = `setsid env -i MARK=${world.folder}/ sh -c 'trap "" TERM; while :; do sleep 1; done' > /dev/null 2>&1 &`;
    world.setScenario([{ job: "build", steps: [{ bash: hides }, { waitFor: "ever" }] }]);
    await start();
    const { id } = await world.launch({ noPlan: true });
    await world.waitForAgent({ waitingFor: "ever" });
    const others = () => world.processes().filter(({ command }) => !command.includes("candyland.js"));
    expect(others().map(({ command }) => command)).toContainEqual(expect.stringContaining("trap"));

    await (ending === "stop" ? world.sidecar.control(id, "stop") : world.sidecar.kill());

    await expect.poll(others, { timeout: 30_000 }).toEqual([]);
  });
});
