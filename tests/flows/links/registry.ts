import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { onTestFinished } from "vitest";

const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

/** A registry on loopback for npm, Python, Go and Cargo, and the world's settings for it. Every release is 1.0.0. */
export async function serveRegistry(world) {
  const root = join(world.folder, "registry");
  mkdirSync(root);
  const server = createServer(({ url }, response) => {
    const file = join(root, decodeURIComponent(url.endsWith("/") ? `${url}index.html` : url));
    if (!existsSync(file) || !statSync(file).isFile()) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": file.endsWith(".html") ? "text/html" : "application/json" });
    response.end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;

  writeFiles(world.env.HOME, {
    ".npmrc": `registry=${url}/npm/\nfetch-retries=0\naudit=false\nfund=false\nupdate-notifier=false\n`,
    ".cargo/config.toml": `[source.crates-io]\nreplace-with = "own"\n[source.own]\nregistry = "sparse+${url}/cargo/"\n`,
  });
  writeFiles(root, { "cargo/config.json": JSON.stringify({ dl: `${url}/{crate}.crate` }) });
  Object.assign(world.env, {
    PIP_INDEX_URL: `${url}/simple`,
    PIP_DISABLE_PIP_VERSION_CHECK: "1",
    UV_DEFAULT_INDEX: `${url}/simple`,
    UV_PYTHON_DOWNLOADS: "never",
    GOPROXY: `${url}/go`,
    GOCACHE: join(world.folder, "go-cache"),
    GOSUMDB: "off",
    GOTOOLCHAIN: "local",
    // The test's folder could not be deleted otherwise.
    GOFLAGS: "-modcacherw",
  });

  /** Writes the files, runs a command that makes `archive` of them, and returns its digest. */
  async function pack(files, command, archive, algorithm = "sha256", encoding = "hex") {
    writeFiles(root, files);
    await sh(world, command, root);
    return createHash(algorithm)
      .update(readFileSync(join(root, archive)))
      .digest(encoding);
  }

  return {
    url,
    async npm(name, code) {
      const manifest = { name, version: "1.0.0" };
      const files = { "package/package.json": JSON.stringify(manifest), "package/index.js": code };
      const digest = await pack(files, `tar czf ${name}.tgz package`, `${name}.tgz`, "sha512", "base64");
      const dist = { tarball: `${url}/${name}.tgz`, integrity: `sha512-${digest}` };
      const versions = { "1.0.0": { ...manifest, dist } };
      writeFiles(root, { [`npm/${name}`]: JSON.stringify({ name, "dist-tags": { latest: "1.0.0" }, versions }) });
    },
    async python(name, code) {
      const [wheel, info] = [`${name}-1.0.0-py3-none-any.whl`, `${name}-1.0.0.dist-info`];
      const files = {
        [`${name}.py`]: code,
        [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: 1.0.0\n`,
        [`${info}/WHEEL`]: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        [`${info}/RECORD`]: `${name}.py,,\n${info}/METADATA,,\n${info}/WHEEL,,\n${info}/RECORD,,\n`,
      };
      const digest = await pack(files, `python3 -m zipfile -c ${wheel} ${name}.py ${info}`, wheel);
      writeFiles(root, { [`simple/${name}/index.html`]: `<a href="/${wheel}#sha256=${digest}">${wheel}</a>` });
    },
    async go(name, code) {
      const [module, mod] = [`example.com/${name}`, `module example.com/${name}\n\ngo 1.19\n`];
      const [sources, folder] = [`${module}@v1.0.0`, `go/${module}/@v`];
      const zip = "import sys, zipfile; z = zipfile.ZipFile(sys.argv[1], 'w'); list(map(z.write, sys.argv[2:]))";
      const files = {
        ...inFolder(sources, { "go.mod": mod, "code.go": code }),
        ...inFolder(folder, { list: "v1.0.0\n", "v1.0.0.mod": mod, "v1.0.0.info": '{"Version":"v1.0.0"}' }),
      };
      await pack(files, `python3 -c "${zip}" ${folder}/v1.0.0.zip ${sources}/*`, `${folder}/v1.0.0.zip`);
    },
    async cargo(name, code) {
      const manifest = `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n`;
      const files = inFolder(`${name}-1.0.0`, { "Cargo.toml": manifest, "src/lib.rs": code });
      const cksum = await pack(files, `tar czf ${name}.crate ${name}-1.0.0`, `${name}.crate`);
      const entry = JSON.stringify({ name, vers: "1.0.0", deps: [], features: {}, cksum });
      writeFiles(root, { [`cargo/${name.slice(0, 2)}/${name.slice(2, 4)}/${name}`]: entry });
    },
  };
}

export async function sh(world, command, cwd) {
  const { code, stdout, stderr } = await world.exec("sh", ["-c", command], { cwd });
  if (code !== 0) throw new Error(`${command}\n${stdout}${stderr}`);
}
