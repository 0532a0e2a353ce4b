import { expect, test } from "vitest";
import { fetchArguments } from "./proxy.ts";

test.each([
  [["-o", "SendEnv=GIT_PROTOCOL", "git@github.com", "git-upload-pack 'acme/app.git'"], []],
  [
    ["-p", "2222", "git@host", "git-upload-pack '/srv/my app.git'"],
    ["-p", "2222"],
  ],
  [["-oProxyCommand=touch x", "git@host", "git-lfs-authenticate acme/app.git download"], []],
])("a fetch is passed on with no option but its port: %j", (args, options) => {
  expect(fetchArguments(args)).toEqual([...options, ...args.slice(-2)]);
});

test.each([
  [["git@host", "git-receive-pack 'app.git'"]],
  [["git@host", "git-lfs-authenticate app.git upload"]],
  [["localhost", "git-upload-pack 'a'; touch x; echo ''"]],
  [["localhost", "git-upload-pack 'a'\ntouch x"]],
  [["localhost", "git-upload-pack '--help'"]],
  [["-oProxyCommand=sh", "git-upload-pack 'a'"]],
  [["$(touch x)", "git-upload-pack 'a'"]],
  [["-p", "-oProxyCommand=sh", "host", "git-upload-pack 'a'"]],
  [["host"]],
])("anything else is refused: %j", (args) => {
  expect(fetchArguments(args)).toBeUndefined();
});
