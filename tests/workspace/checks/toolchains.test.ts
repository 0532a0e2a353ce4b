import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { describe, expect, test } from "vitest";
import { findChromium } from "../../e2e/dashboard/chromium.js";
import { startServer } from "../../support/local-server.ts";
import { programs } from "../../support/programs.ts";
import { createWorld } from "../../support/world.ts";
import { openWorkspace } from "../workspace.ts";

/** A package registry on loopback, which serves the files of a folder. */
async function serveRegistry(folder: string) {
  const server = await startServer(({ url }, response) => {
    const file = join(folder, url.endsWith("/") ? `${url}index.html` : url);
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": file.endsWith(".html") ? "text/html" : "application/json" });
    response.end(readFileSync(file));
  });
  return { ...server, folder };
}

const digest = (file, algorithm, encoding) => createHash(algorithm).update(readFileSync(file)).digest(encoding);

function nodeProject(manager: string) {
  return async (sh, { folder, url }) => {
    const manifest = { name: "tiny", version: "1.0.0" };
    writeFiles(folder, { "package/package.json": JSON.stringify(manifest), "package/index.js": "exports.one = 1;" });
    await sh("tar czf tiny.tgz package");
    const dist = {
      tarball: `${url}/tiny.tgz`,
      integrity: `sha512-${digest(join(folder, "tiny.tgz"), "sha512", "base64")}`,
    };
    writeFiles(folder, {
      tiny: JSON.stringify({
        name: "tiny",
        "dist-tags": { latest: "1.0.0" },
        versions: { "1.0.0": { ...manifest, dist } },
      }),
    });
    return {
      setup: `${manager} install --prefer-offline`,
      verify: `${manager} test`,
      files: {
        ".npmrc": `registry=${url}\nfetch-retries=0\naudit=false\nupdate-notifier=false\n`,
        "package.json": JSON.stringify({ dependencies: { tiny: "1.0.0" }, scripts: { test: "node --test" } }),
        "one.test.js": 'require("assert").equal(require("tiny").one, 1);',
      },
    };
  };
}

async function pythonProject(sh, { folder, url }) {
  writeFiles(folder, {
    "tiny.py": "one = 1\n",
    "tiny-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\n",
    "tiny-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "tiny-1.0.dist-info/RECORD": "",
    "simple/tiny/index.html": '<a href="/tiny-1.0-py3-none-any.whl">tiny-1.0-py3-none-any.whl</a>',
  });
  await sh("python3 -m zipfile -c tiny-1.0-py3-none-any.whl tiny.py tiny-1.0.dist-info");
  return {
    setup: `python3 -m venv .venv && .venv/bin/pip install --disable-pip-version-check --index-url ${url}/simple tiny`,
    verify: ".venv/bin/python -m unittest",
    files: {
      "test_one.py":
        "import tiny, unittest\nclass One(unittest.TestCase):\n  def test(self): self.assertEqual(tiny.one, 1)\n",
    },
  };
}

async function cargoProject(sh, { folder, url }) {
  const manifest = (name) => `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n`;
  writeFiles(folder, { "tiny-1.0.0/Cargo.toml": manifest("tiny"), "tiny-1.0.0/src/lib.rs": "pub const ONE: u8 = 1;" });
  await sh("tar czf tiny.crate tiny-1.0.0");
  const cksum = digest(join(folder, "tiny.crate"), "sha256", "hex");
  writeFiles(folder, {
    "config.json": JSON.stringify({ dl: `${url}/{crate}.crate` }),
    "ti/ny/tiny": JSON.stringify({ name: "tiny", vers: "1.0.0", deps: [], features: {}, cksum }),
  });
  return {
    verify: "cargo test --lib || cargo test --lib --offline",
    home: {
      ".cargo/config.toml": `[net]\nretry = 0\n[source.crates-io]\nreplace-with = "own"\n[source.own]\nregistry = "sparse+${url}/"\n`,
    },
    files: {
      "Cargo.toml": `${manifest("app")}[dependencies]\ntiny = "1"\n`,
      "src/lib.rs": "#[test] fn one() { assert_eq!(tiny::ONE, 1); }",
    },
  };
}

const DEBIAN_MAVEN = "/usr/share/maven-repo";

async function mavenProject() {
  const mirror = `<mirror><id>debian</id><mirrorOf>*</mirrorOf><url>file://${DEBIAN_MAVEN}</url></mirror>`;
  const plugin = (name) => {
    const version = readdirSync(join(DEBIAN_MAVEN, "org/apache/maven/plugins", name))
      .sort(new Intl.Collator("en", { numeric: true }).compare)
      .at(-1);
    return `<plugin><artifactId>${name}</artifactId><version>${version}</version></plugin>`;
  };
  const isDebian = existsSync(join(DEBIAN_MAVEN, "junit"));
  const plugins = isDebian ? ["resources", "compiler", "surefire"].map((name) => plugin(`maven-${name}-plugin`)) : [];
  return {
    verify: "mvn --batch-mode --quiet test && test -d target/surefire-reports",
    home: { ".m2/settings.xml": `<settings><mirrors>${isDebian ? mirror : ""}</mirrors></settings>` },
    files: {
      "pom.xml": `<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>app</artifactId><version>1</version>
        <properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
        <dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency></dependencies>
        <build><plugins>${plugins.join("")}</plugins></build></project>`,
      "src/test/java/OneTest.java":
        "public class OneTest { @org.junit.Test public void one() { org.junit.Assert.assertEquals(1, 1); } }",
    },
  };
}

/** Every file and folder, with the time of its last change. */
const stateOf = (folder: string) =>
  readdirSync(folder, { recursive: true }).map((name) => [
    name,
    statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs,
  ]);

async function setUp(createProject) {
  const world = await createWorld({ env: { CANDYLAND_SANDBOX_WRITE: "" } });
  const { HOME, PATH } = world.env;
  Object.assign(world.env, {
    PATH: `${PATH}:${dirname(programs.pnpm)}`,
    MAVEN_OPTS: `-Duser.home=${HOME}`,
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), ".rustup"),
  });
  const registry = await serveRegistry(join(world.folder, "registry"));
  const sh = async (command, cwd = registry.folder) =>
    expect(await world.exec("sh", ["-c", command], { cwd })).toMatchObject({ code: 0 });
  const { setup = [], verify, files, home = {} } = await createProject(sh, registry);
  writeFiles(HOME, home);
  const app = await world.repo({ files: { ...files, ".candyland.json": JSON.stringify({ setup, verify }) } });

  async function expectToPassInSandbox() {
    const { base, check } = await openWorkspace(world, app.path, { checkTimeoutMs: 150_000 });
    const before = stateOf(HOME);
    expect(await check(base)).toMatchObject([{ status: "green" }]);
    expect(stateOf(HOME)).toEqual(before);
  }
  const runAsUser = () => sh(["git clone -q repos/app own", "cd own", setup, verify].flat().join(" && "), world.folder);
  return { registry, expectToPassInSandbox, runAsUser };
}

describe("installs and passes its tests in the sandbox, and leaves the user's caches as they were", () => {
  const withDownloads = { npm: nodeProject("npm"), pnpm: nodeProject("pnpm"), Cargo: cargoProject };

  test.each(Object.entries({ ...withDownloads, Python: pythonProject, Maven: mavenProject }))(
    "%s",
    async (_name, project) => {
      await (await setUp(project)).expectToPassInSandbox();
    },
  );

  test.for(Object.entries(withDownloads))(
    "%s, from what the user has downloaded",
    async ([_name, project], { skip }) => {
      const { registry, runAsUser, expectToPassInSandbox } = await setUp(project);
      skip(!(await hasOverlays()), "This needs overlays, which bubblewrap has from 0.11.");
      await runAsUser();
      registry.close();

      await expectToPassInSandbox();
    },
  );
});

async function hasOverlays() {
  const world = await createWorld();
  return (await world.exec("bwrap", ["--help"])).stdout.includes("--overlay");
}

test("Chromium shows a page of a test's own server", async () => {
  const page = `require("http").createServer((q, r) => r.end("<script>document.write(6 * 7)</script>")).listen(0, "127.0.0.1", function () {
    const flags = ["--headless", "--disable-gpu", "--disable-background-networking", "--user-data-dir=/tmp/profile", "--dump-dom"];
    if (process.getuid() === 0) flags.push("--no-sandbox");
    require("child_process").execFile(${JSON.stringify(findChromium())}, [...flags, "http://127.0.0.1:" + this.address().port], (error, html) => {
      console.log(error ?? html);
      process.exit(html.includes("42") ? 0 : 1);
    });
  });`;

  await (await setUp(() => ({ verify: "node page.js", files: { "page.js": page } }))).expectToPassInSandbox();
});
