import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { generatedFiles } from "./generated.ts";

const root = fileURLToPath(new URL("../../../..", import.meta.url));

it("keeps plugin/ and the README's command table as `npm run generate` writes them", () => {
  const plugin = readdirSync(path.join(root, "plugin"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(root, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, "/"));
  const read = (file) => readFileSync(path.join(root, file), "utf8").replaceAll("\r\n", "\n");

  expect(Object.fromEntries([...plugin, "README.md"].map((file) => [file, read(file)]))).toEqual(generatedFiles(root));
});
