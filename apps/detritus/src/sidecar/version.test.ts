import { expect, test } from "vitest";
import { isOlder } from "./version.ts";

test("a version is older than exactly those that follow it", () => {
  const versions = ["0.1.0", "0.1.1", "0.9.0", "0.10.0", "1.0.0-beta.2", "1.0.0-beta.10", "1.0.0-rc.1", "1.0.0"];
  for (const [index, version] of versions.entries()) {
    expect(versions.filter((other) => isOlder(version, other))).toEqual(versions.slice(index + 1));
  }
});

test("build metadata makes no version older", () => {
  expect([isOlder("1.0.0", "1.0.0+5"), isOlder("1.0.0+4-a", "1.0.0")]).toEqual([false, false]);
});
