import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  unlinkSync,
} from "node:fs";
import path from "node:path";
import { root } from "./workspace.js";

/**
 * npm passes `--global` on to the install that it runs in its clone of a git URL. That install sets aside the folder
 * which the outer one is filling, and puts a link to the clone in its place. Left so, the outer install fails with
 * `spawn sh ENOENT` once the clone is deleted.
 */
export function undoGlobalLink() {
  const prefix = process.env.npm_config_global_prefix;
  if (!prefix) return;
  const modules = path.join(prefix, process.platform === "win32" ? "" : "lib", "node_modules");
  const target = path.join(modules, "detritus");
  if (!isLinkToHere(target)) return;

  const setAside = readdirSync(modules).find((name) => /^\.detritus-\w{8}$/.test(name));
  unlinkSync(target);
  if (setAside) renameSync(path.join(modules, setAside), target);
  else mkdirSync(target);

  // The outer install went on unpacking dependencies meanwhile, through the link.
  const misplaced = path.join(root, "node_modules");
  if (!existsSync(misplaced)) return;
  cpSync(misplaced, path.join(target, "node_modules"), { recursive: true });
  rmSync(misplaced, { recursive: true });
}

/** @param {string} file */
const isLinkToHere = (file) =>
  existsSync(file) && lstatSync(file).isSymbolicLink() && realpathSync(file) === realpathSync(root);
