import { expect, test } from "vitest";
import { pathDependenciesIn } from "./path-dependencies.ts";

test.for<[string, string]>([
  ["package.json", '\uFEFF{"devDependencies": {"a": "file:../my lib", "b": "file:b"}, "scripts": {"c": "../other"}}'],
  ["package.json", '{"pnpm": {"overrides": {"a": "link:./../my lib"}}}'],
  ["pnpm-workspace.yaml", 'packages:\r\n  - "../my lib/*"\r\n  - apps/*\r\n'],
  ["Cargo.toml", '[package]\nreadme = "../README.md"\n[dependencies]\na = { path = "../my lib" } # path = "../other"'],
  ["pyproject.toml", '[tool.uv.sources]\na = { path = "../my lib", editable = true }'],
  ["composer.json", '{"repositories": [{"type": "path", "url": "../my lib"}]}'],
  ["go.mod", 'replace (\r\n\ta => "../my lib"\r\n\t// b => ../other\r\n)'],
  ["requirements-dev.txt", '-e "../my lib"\n# -e ../other\nflask>=3'],
  ["Gemfile", "gem 'a', path: '../my lib'"],
  ["settings.gradle.kts", 'includeBuild("../my lib")\n/* includeBuild("../other") */'],
  ["App.csproj", '<ProjectReference Include="..\\my lib" />'],
])("%s names its dependency outside its folder", ([manifest, text]) => {
  expect(pathDependenciesIn(manifest, text)).toEqual(["../my lib"]);
});

test("a manifest that does not parse has no such dependency", () => {
  expect(pathDependenciesIn("package.json", '{"dependencies": {"a": "file:../a"')).toEqual([]);
});
