import { expect, test } from "vitest";
import { parseRemoteUrl } from "./remote-url.ts";

test.for([
  ["https://github.com/acme/app.git", "github.com/acme/app", false],
  ["https://me:p@ss@www.GitHub.com:443/acme/app.js/", "www.github.com/acme/app.js", false],
  ["https://git.corp.example:8443/acme/app.git/", "git.corp.example:8443/acme/app", false],
  ["git://github.com/acme/.github", "github.com/acme/.github", false],
  ["git@github.com:acme/app.git", "github.com/acme/app", true],
  ["org-1@github.com:/acme_corp/app", "github.com/acme_corp/app", true],
  ["work-alias:acme/app", "work-alias/acme/app", true],
  ["ssh://git@ssh.github.com:443/acme/app.git", "ssh.github.com/acme/app", true],
  ["git@gitlab.com:group/subgroup/app.git", "gitlab.com/group/subgroup/app", true],
  ["git+ssh://git@git.corp.example:2222/acme/app", "git.corp.example/acme/app", true],
])("%s is %s", ([url, where, isSsh]) => {
  const { host, owner, name, overSsh } = parseRemoteUrl(url);
  expect([`${host}/${owner}/${name}`, overSsh]).toEqual([where, isSsh]);
});

test.for([
  "/srv/acme/app.git",
  "../acme/app",
  "acme/app",
  "C:/acme/app",
  "file://localhost/acme/app",
  "https://github.com/acme",
  "-oProxyCommand=x:acme/app",
])("%s names no hosted repository", (url) => {
  expect(parseRemoteUrl(url)).toBeUndefined();
});
