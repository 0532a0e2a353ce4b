import { z } from "zod";

const NOT_IN_REF = /[\p{Cc} ~^:?*[\\]|\.\.|@\{|(^|\/)[./]|\.lock(\/|$)|[./]$/u;

/** A name that `git check-ref-format` accepts, and that is therefore safe in a path and in `packed-refs`. */
export const RefName = z
  .string()
  .min(1)
  .refine((name) => !NOT_IN_REF.test(name), "must be a name that git accepts");

/** With the spellings that Windows takes for `.git`. */
const NOT_A_FILE_NAME = /^\.{0,2}$|^(\.git|git~\d)[. ]*(:|$)|[/\\\0]/i;

export const FileName = z.string().refine((name) => !NOT_A_FILE_NAME.test(name), "must be a plain file name");

/** A path with forward slashes, which neither leaves its folder nor enters a git folder. */
export const RelativePath = z
  .string()
  .refine((path) => path.split("/").every((name) => !NOT_A_FILE_NAME.test(name)), "must be a plain relative path");
