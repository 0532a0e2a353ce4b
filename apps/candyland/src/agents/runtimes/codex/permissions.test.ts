import { expect, test } from "vitest";
import { scriptOf } from "./permissions.ts";

test.each([
  ["/bin/bash -c ls", "ls"],
  [`/bin/zsh -lc "git push origin 'a b' && echo \\""'$X"'`, `git push origin 'a b' && echo "$X"`],
  ["pwsh.exe -NoProfile -Command 'git push'", "git push"],
  ["python3 -c cat", "python3 -c cat"],
  ["bash script.sh", "bash script.sh"],
])("the script of %s is %s", (command, script) => {
  expect(scriptOf(command)).toBe(script);
});
