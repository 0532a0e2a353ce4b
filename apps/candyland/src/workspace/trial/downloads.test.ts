import { expect, test } from "vitest";
import { couldNotDownload } from "./downloads.ts";

test.each([
  'x.go:2:8: example.com/uuid@v1.6.0: Get "http://127.0.0.1:9/example.com/uuid/@v/v1.6.0.zip": dial tcp 127.0.0.1:9: connect: connection refused',
  "m.go:2:8: example.com/u@v1.0.0: reading http://127.0.0.1:9/example.com/u/@v/v1.0.0.zip: 401 Unauthorized",
  "m.go:2:8: example.com/u@v1.0.0: reading http://127.0.0.1:9/example.com/u/@v/v1.0.0.zip: 503 Service Unavailable",
  "error: failed to get `itoa` as a dependency of package `x`\n\nCaused by:\n  failed to download from `http://127.0.0.1:9/config.json`",
  "[ERROR] Plugin a:b:2.6 or one of its dependencies could not be resolved: Could not transfer artifact a:b:pom:2.6 from/to l",
  "   > Could not resolve a:b:1.\n            > Could not GET 'http://127.0.0.1:9/a/b/1/b-1.pom'.",
  "go: example.com/u/v2@v2.0.6: module lookup disabled by GOPROXY=off",
  "error: no matching package named `a` found\nlocation searched: crates.io index\nrequired by package `x`\nAs a reminder, you're using offline mode (--offline)",
  "wget: Failed to fetch http://127.0.0.1:9/apache-maven-3.9.12-bin.zip",
  "java.io.IOException: Unable to tunnel through proxy\n\tat org.gradle.wrapper.Download.download(SourceFile:1)",
])("sees a registry that is out of reach in %j", (output) => {
  expect(couldNotDownload(output)).toBe(true);
});

test.each([
  '--- FAIL: TestFetch\n    fetch_test.go:9: Get "http://127.0.0.1:9/": connection refused',
  "m.go:2:8: example.com/u@v1.0.0: reading http://127.0.0.1:9/example.com/u/@v/v1.0.0.zip: 404 Not Found",
  "error: failed to get `a` as a dependency of package `x`\n\nCaused by:\n  failed to read `a/Cargo.toml`",
  "[ERROR] Could not find artifact a:b:jar:9 in central",
])("leaves a failure that the work may be meant to fix: %j", (output) => {
  expect(couldNotDownload(output)).toBe(false);
});
