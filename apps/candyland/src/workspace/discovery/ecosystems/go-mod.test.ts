import { expect, test } from "vitest";
import { directives } from "./go-mod.ts";

test("a comment may touch the word before it, and does not start inside quotes", () => {
  expect(directives("module example.com/a// why\r\n", "module")).toEqual([["example.com/a"]]);
  expect(directives('use (\r\n\t./a// (old)\r\n\t"./b //c"\r\n)\r\n', "use")).toEqual([["./a"], ["./b //c"]]);
});
