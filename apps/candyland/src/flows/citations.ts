import { posix } from "node:path";
import type { Citation, Evidence } from "@candyland/contracts";
import { patchBetween } from "../workspace/diffs.ts";
import type { Repo } from "../workspace/repo.ts";
import type { Context } from "./context.ts";
import { changedLines, findQuote, numbered, patchOfFile } from "./quotes.ts";
import { footingIn, type Standing } from "./standing.ts";

export interface Claim {
  /** Names the claim in a refusal. */
  name: string;
  evidence: Evidence[];
  /** Whether it says that something is there, and so needs a citation that is not a note. */
  needsCitation: boolean;
  /** The repo that it is about, if it is about one. Evidence that names no repo is of this one. */
  repo?: string;
}

type Cited = Exclude<Evidence, { kind: "note" }>;
type Quoting = Exclude<Cited, { kind: "check" }>;

/** A citation, or why the evidence is not where it is said to be. */
type Verified = Citation | string;

/** Checks that cited evidence exists, at exactly the commits of a standing. What it shows is for a model to judge. */
export class CitationVerifier {
  readonly #patches = new Map<string, Promise<{ patch: string }>>();

  constructor(
    private readonly context: Context,
    private readonly standing: Standing,
  ) {}

  /** Why these claims cannot be accepted. */
  async objections(claims: Claim[]): Promise<string[]> {
    const faults: string[] = [];
    for (const claim of claims) faults.push(...(await this.#verify(claim)).faults);
    return faults;
  }

  /** The entries of an accepted report, each with its evidence located. */
  locate<T>(entries: T[], claimOf: (entry: T) => Claim): Promise<(T & { evidence: Citation[] })[]> {
    const located = entries.map(async (entry) => ({
      ...entry,
      evidence: (await this.#verify(claimOf(entry))).citations,
    }));
    return Promise.all(located);
  }

  async #verify({ name, evidence, needsCitation, repo }: Claim): Promise<{ citations: Citation[]; faults: string[] }> {
    const citations: Citation[] = [];
    const faults: string[] = [];
    for (const [n, item] of evidence.entries()) {
      const verified = item.kind === "note" ? item : await this.#inAnyRepo(item, repo);
      if (typeof verified === "string") faults.push(`${name}, evidence ${n + 1}: ${verified}`);
      else citations.push(verified);
    }
    const isCited = citations.some((citation) => citation.kind !== "note" && citation.repo === (repo ?? citation.repo));
    if (needsCitation && !isCited && faults.length === 0) {
      faults.push(
        `${name} needs at least one diff, file or check citation${repo ? ` in ${repo}` : ""}. A note proves nothing.`,
      );
    }
    return { citations, faults };
  }

  async #inAnyRepo(evidence: Cited, own: string | undefined): Promise<Verified> {
    const { repos } = this.context;
    const names = repos.map(({ name }) => name).join(", ");
    const named = evidence.repo ?? own;
    const candidates = repos.filter(({ name }) => name === (named ?? name));
    // A quote shows where it was found. A command that passed in one repo may have failed in another.
    if (evidence.kind === "check" && candidates.length > 1) return `give the repo of this check, one of: ${names}.`;
    let fault: string | undefined;
    for (const repo of candidates) {
      const verified = await this.#inRepo(evidence, repo);
      if (typeof verified !== "string") return verified;
      fault ??= verified;
    }
    return fault ?? `there is no repo ${named}. Use one of: ${names}.`;
  }

  #inRepo(evidence: Cited, repo: Repo): Promise<Verified> {
    if (evidence.kind === "check") return this.#inChecks(evidence, repo);
    const quoting = { ...evidence, file: posix.normalize(evidence.file) };
    return quoting.kind === "file" ? this.#inFile(quoting, repo) : this.#inDiff(quoting, repo);
  }

  async #inChecks(evidence: Exclude<Cited, Quoting>, repo: Repo): Promise<Verified> {
    const { head } = footingIn(this.standing, repo.name);
    const results = this.context.store.evidence.checksOfTree(this.context.id, repo.name, await repo.treeOf(head));
    const status = results.find(({ command }) => command === evidence.command)?.status;
    if (status === "green" || status === "flaky") return { ...evidence, repo: repo.name, commit: head };
    return `Candyland has not run \`${evidence.command}\` green on this commit of ${repo.name}.`;
  }

  async #inFile(evidence: Quoting, repo: Repo): Promise<Verified> {
    const { file, quote } = evidence;
    const { head } = footingIn(this.standing, repo.name);
    const text = await repo.clone.readFile(head, file);
    if (text === undefined) return `${repo.name} has no file ${file}. Give its path from the repo's root.`;
    const place = findQuote(quote, numbered(text));
    if (place) return { ...evidence, repo: repo.name, ...place, commit: head };
    return `the quote is not in ${file}. Copy it exactly.`;
  }

  async #inDiff(evidence: Quoting, repo: Repo): Promise<Verified> {
    const { file, quote } = evidence;
    const { base, head } = footingIn(this.standing, repo.name);
    const patch = patchOfFile(await this.#patchOf(repo), file);
    if (patch === undefined)
      return `no line of ${file} is changed in ${repo.name}. For code that was already there, cite a file.`;
    const { added, removed } = changedLines(patch);
    const sides = [
      { lines: added, commit: head, mark: /^\+/gm },
      { lines: removed, commit: base, mark: /^-/gm },
    ];
    for (const { lines, commit, mark } of sides) {
      const place = findQuote(quote, lines) ?? findQuote(quote.replace(mark, ""), lines);
      if (place) return { ...evidence, repo: repo.name, ...place, commit };
    }
    return `the quote is not in the added lines of ${file}, nor in the removed ones. Copy it exactly, with no unchanged line.`;
  }

  async #patchOf({ name, clone }: Repo): Promise<string> {
    const { base, head } = footingIn(this.standing, name);
    const pending = this.#patches.get(name) ?? patchBetween(clone.git, base, head);
    this.#patches.set(name, pending);
    return (await pending).patch;
  }
}
