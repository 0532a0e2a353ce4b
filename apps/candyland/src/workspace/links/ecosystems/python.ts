import { existsSync, readdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { shellQuoted } from "../../../text/strings.ts";
import { lockfiles } from "../../setup/lockfiles.ts";
import type { LinkedPackage, Linker } from "../linker.ts";
import { FailedCommand, foldersUpFrom, type WorkArea } from "../work-area.ts";
import { readPythonManifest, visitPythonManifest } from "./python-manifests.ts";

const LOCKFILES = ["uv.lock", "poetry.lock"];
const PACKAGE_MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg"];

const unpackedOf = ({ location }: Pick<LinkedPackage, "location">) => join(dirname(location), "unpacked");

/**
 * Prints the file from which a module of the wheel would be imported, unless that file is as in the wheel. It takes the
 * folder of the unpacked wheel, and imports none of the library's code.
 */
const FIND_OTHER_COPY = `
import pathlib, sys
from importlib.util import find_spec

wheel = pathlib.Path(sys.argv[1])
for file in sorted(wheel.rglob("*.py")):
    top, *rest = file.relative_to(wheel).parts
    spec = None if top.endswith(".data") or top in ("test", "tests", "docs", "examples") else find_spec(top.split(".")[0])
    if spec is None:
        continue
    folders = spec.submodule_search_locations
    copies = [pathlib.Path(folder, *rest) for folder in folders] if folders else [pathlib.Path(spec.origin)]
    loaded = next((copy for copy in copies if copy.is_file()), copies[0])
    if not loaded.is_file() or loaded.read_bytes() != file.read_bytes():
        print("loads=" + str(loaded))
        break
`;

const systemPython = (area: WorkArea) => (area.hasProgram("python3") ? "python3" : "python");

function interpreterOf(area: WorkArea, folder: string): string {
  const own = foldersUpFrom(folder).map((above) => join(area.path, above, ".venv", "bin", "python"));
  const found = own.find(existsSync);
  if (found) return shellQuoted(found);
  if (area.nearest(folder, ["poetry.lock"])) return "poetry run python";
  return systemPython(area);
}

/** Each tool has its own settings for indexes, so uv builds only its own projects, or where there is no pip. */
function wheelCommand(library: WorkArea, folder: string, output: string): string {
  const [uv, pip] = [`uv build --wheel --out-dir ${output} .`, `${systemPython(library)} -m pip`];
  if (library.nearest(folder, ["uv.lock"])) return uv;
  const withPip = `${pip} wheel --no-deps --wheel-dir ${output} .`;
  return library.hasProgram("uv") ? `if ${pip} --version; then ${withPip}; else ${uv}; fi` : withPip;
}

/**
 * A library is built as a wheel, which set-up installs with its dependencies. The wheel's files are also put on the
 * search path, for a consumer that runs in the user's own virtualenv.
 */
export const python: Linker = {
  manifests:
    /(^|\/)(pyproject\.toml|setup\.(py|cfg)|[^/]*(requirements|constraints)[^/]*\.txt|requirements\/[^/]+\.txt)$/,
  lockfiles: LOCKFILES,
  read: readPythonManifest,
  rewrite: (text, file, { packageFor }) => visitPythonManifest(text, file, packageFor),

  async pack({ library, folder, output, redirection }) {
    for (const file of PACKAGE_MANIFESTS.map((name) => join(folder, name))) {
      const text = library.read(file);
      if (text) await library.write(file, visitPythonManifest(text, file, redirection.packageFor));
    }
    const command = wheelCommand(library, folder, shellQuoted(output));
    const printed = await library.run(command, folder);
    const wheel = readdirSync(output).find((name) => name.endsWith(".whl"));
    if (!wheel) throw new FailedCommand(command, `${printed}\n[It made no wheel.]`);

    const location = join(output, wheel);
    await library.run(`${systemPython(library)} -m zipfile -e ${shellQuoted(location)} unpacked`, output);
    return location;
  },

  async updateLockfile(consumer, folder) {
    const { folder: root, names: [name = ""] = [] } = consumer.nearest(folder, LOCKFILES) ?? {};
    const command = lockfiles[name]?.regenerate;
    if (command) await consumer.runOnce(command, root);
  },

  /** With the manifest restored, `uv run` would install the released version again, or fail to find the coming one. */
  configure: async (_consumer, packages, areManifestsRestored) => ({
    PYTHONPATH: packages.map(unpackedOf).join(delimiter),
    ...(areManifestsRestored && { UV_NO_SYNC: "1" }),
  }),

  async otherCopy(consumer, folder, linked) {
    const replacesPath = consumer.checks.some((check) => /\bPYTHONPATH=(?!\S*\$\{?PYTHONPATH)/.test(check));
    const script = `-c ${shellQuoted(FIND_OTHER_COPY)} ${shellQuoted(unpackedOf(linked))}`;
    const command = `${replacesPath ? "PYTHONPATH= " : ""}${interpreterOf(consumer, folder)} ${script}`;
    return (await consumer.run(command, folder)).match(/^loads=(.*)/m)?.[1];
  },
};
