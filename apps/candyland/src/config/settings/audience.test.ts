import { expect, test } from "vitest";
import { type Audience, mayPublish } from "./audience.ts";

const here = (visibility?: Audience["visibility"]): Audience => ({ host: "a.example", visibility });
const there = (visibility: Audience["visibility"]): Audience => ({ host: "b.example", visibility });

test.for([
  [here("public"), there("public"), true],
  [here("private"), here("private"), true],
  [here("internal"), here("internal"), true],
  [here("internal"), here("private"), true],
  [null, here("private"), true],
  [here("private"), null, true],
  [here("private"), here("internal"), false],
  [here("internal"), here("public"), false],
  [here("private"), there("private"), true],
  [here("internal"), there("internal"), false],
  [null, here("internal"), false],
  [here(), here("public"), false],
  [here("private"), here(), false],
] as const)("what %j holds may go to %j: %s", ([source, target, expected]) => {
  expect(mayPublish(source, target)).toBe(expected);
});
