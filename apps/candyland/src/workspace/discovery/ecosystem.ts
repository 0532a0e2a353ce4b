import type { Tree } from "./tree.ts";

export interface Check {
  command: string;
  kind: "build" | "lint" | "test";
  /** Whether it may well fail in a healthy repo, and is then left out. */
  isOptional?: boolean;
}

/** A folder that is installed, built or tested as one. Its commands run in that folder. */
export interface Project {
  /** Relative to the repo, whose root is `.`. */
  folder: string;
  /** The program that must be installed for its commands to start. */
  program: string;
  setup: string[];
  checks: Check[];
  /** The name by which other projects depend on it. */
  name?: string;
  /** The names of the packages that it depends on, in this repo or not. */
  dependsOn?: string[];
  /** Whether other projects load what its build makes, and not its source. */
  isLoadedFromBuild?: boolean;
  /** Assignments that must precede a command for it to find what set-up installed. */
  variables?: string;
  /** For a member of a workspace: the workspace's checks, and for each the command that checks this member alone. */
  shares?: { folder: string; whole: string; own: string }[];
}

/** A check that ran tests in the root of some tree. */
export interface TestRun {
  /** The test commands that it led to, through package scripts and make targets. */
  commands: string[];
  output: string;
}

/** What Candyland knows of one language and its tools. */
export interface Ecosystem {
  /** Globs for the names of the files, other than lockfiles, that decide what set-up installs. */
  manifests: string[];
  /** The paths of its source files. */
  source: RegExp;
  /** The commands that run its tests, without variables and wrappers such as `uv run`. */
  testCommand: RegExp;
  /** The names of the files that show that its tests build the C or C++ in their folder. */
  nativeBuild?: RegExp;
  /** `found` are the projects of the ecosystems that come before it in the table. */
  projects(tree: Tree, found: Project[]): Promise<Project[]>;
  /** Those of `sources` that a run of its tests in the root of `tree` covers. */
  covered(tree: Tree, sources: string[], run: TestRun): Promise<string[]>;
}

export const build = (command: string): Check => ({ command, kind: "build" });
export const test = (command: string): Check => ({ command, kind: "test" });

export const hasTests = ({ checks }: Project): boolean => checks.some(({ kind }) => kind === "test");

/** Lets a command find what the set-up of its folder installed. */
export function withVariables(command: string, folder: string, projects: Project[]): string {
  const variables = projects.find((project) => project.folder === folder && project.variables)?.variables;
  return variables ? `${variables} ${command}` : command;
}
