import { posix } from "node:path";
import type { Citation, Evidence } from "@candyland/contracts";
import { changedLinesOf, findQuote, hasWord, holdsWholeLine, numbered } from "../../../text/quotes.ts";
import { type RepoStates, stateOf } from "../../../workspace/repo-states.ts";
import type { Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";

/** Something that an agent says of the code, with its evidence. */
export interface Statement {
  /** Names it in a refusal. */
  name: string;
  evidence: Evidence[];
  /** The repos in each of which it needs a citation that is not a note. `any` asks for one in any repo. */
  citeIn?: string[] | "any";
  /** The repo that it is about, if it is about one. Evidence that names no repo is of this one. */
  repo?: string;
}

const FILES_TRIED = 20;

type EvidenceOf<Kind extends Evidence["kind"]> = Evidence & { kind: Kind };
type Cited = Exclude<Evidence, { kind: "note" }>;

/** A citation, or why the evidence is not where it is said to be. */
type CitationOrProblem = Citation | string;

/**
 * Turns an agent's evidence into citations, by finding it at exactly the given commits. What it shows is for a model to
 * judge. A note is kept as it is, and each other kind of `Evidence` has a case in `#inRepo`.
 */
export class CitationVerifier {
  readonly #patches = new Map<string, Promise<{ patch: string }>>();

  constructor(
    private readonly context: Context,
    private readonly states: RepoStates,
  ) {}

  /** Why these statements cannot be accepted. */
  async problemsIn(statements: Statement[]): Promise<string[]> {
    const problems: string[] = [];
    for (const statement of statements) problems.push(...(await this.#verify(statement)).problems);
    return problems;
  }

  /** The evidence of a statement, each piece with its place. What is not there is left out. */
  async locate(statement: Statement): Promise<Citation[]> {
    return (await this.#verify(statement)).citations;
  }

  /** The repos in which one of these citations quotes a whole line of the change, or names a changed file that has none. */
  async reposWithWholeLines(citations: Citation[]): Promise<string[]> {
    const repos: string[] = [];
    for (const { kind, repo, file, quote } of citations.filter((citation) => "quote" in citation)) {
      const changed = changedLinesOf(await this.#patchOf(this.context.repo(repo)), file);
      const sides = changed ? [changed.added, ...(kind === "diff" ? [changed.removed] : [])] : [];
      const hasNoLines = kind === "diff" && !sides.flat().some(({ text }) => hasWord(text));
      if (hasNoLines || sides.some((side) => holdsWholeLine(quote, side))) repos.push(repo);
    }
    return repos;
  }

  /** Evidence that quotes the first changed line in each of these repos. */
  async firstLinesOf(names: string[]): Promise<Evidence[]> {
    const evidence: Evidence[] = [];
    for (const repo of names.map((name) => this.context.repo(name))) {
      const patch = await this.#patchOf(repo);
      const quotes = (await this.#changedFiles(repo)).slice(0, FILES_TRIED).flatMap((file) => {
        const changed = changedLinesOf(patch, file);
        const lines = changed ? [...changed.added, ...changed.removed].map(({ text }) => text.trim()) : [file];
        const quote = lines.find(hasWord) ?? lines.find(Boolean);
        return quote ? [{ kind: "diff", repo: repo.name, file, quote } as const] : [];
      });
      evidence.push(...quotes.slice(0, 1));
    }
    return evidence;
  }

  async #verify({
    name,
    evidence,
    citeIn = [],
    repo,
  }: Statement): Promise<{ citations: Citation[]; problems: string[] }> {
    const citations: Citation[] = [];
    const problems: string[] = [];
    for (const [n, item] of evidence.entries()) {
      const located = item.kind === "note" ? item : await this.#inAnyRepo(item, repo);
      if (typeof located === "string") problems.push(`${name}, evidence ${n + 1}: ${located}`);
      else citations.push(located);
    }
    if (problems.length > 0) return { citations, problems };

    const cited = citations.flatMap((citation) => (citation.kind === "note" ? [] : citation.repo));
    const lack = (where: string) =>
      `${name} needs at least one diff, file, check or proof citation${where}. A note proves nothing.`;
    if (citeIn === "any") return { citations, problems: cited.length > 0 ? [] : [lack("")] };
    return {
      citations,
      problems: citeIn.filter((wanted) => !cited.includes(wanted)).map((wanted) => lack(` in ${wanted}`)),
    };
  }

  async #inAnyRepo(evidence: Cited, own: string | undefined): Promise<CitationOrProblem> {
    const { repos } = this.context;
    const names = repos.map(({ name }) => name).join(", ");
    const named = evidence.repo ?? own;
    const possible = repos.filter(({ name }) => name === (named ?? name));
    // A quote shows where it was found. A command that passed in one repo may have failed in another.
    const needsRepo = !("quote" in evidence) && possible.length > 1;
    if (needsRepo) return `give the repo of this ${evidence.kind}, one of: ${names}.`;

    let problem: string | undefined;
    for (const repo of possible) {
      const located = await this.#inRepo(evidence, repo);
      if (typeof located !== "string") return located;
      problem ??= located;
    }
    return problem ?? `there is no repo ${named}. Use one of: ${names}.`;
  }

  #inRepo(evidence: Cited, repo: Repo): Promise<CitationOrProblem> {
    switch (evidence.kind) {
      case "check":
        return this.#inChecks(evidence, repo);
      case "proof":
        return Promise.resolve({ ...evidence, repo: repo.name, commit: stateOf(this.states, repo.name).head });
      case "file":
        return this.#inFile({ ...evidence, file: posix.normalize(evidence.file) }, repo);
      case "diff":
        return this.#inDiff({ ...evidence, file: posix.normalize(evidence.file) }, repo);
    }
  }

  async #inChecks(evidence: EvidenceOf<"check">, repo: Repo): Promise<CitationOrProblem> {
    const { head } = stateOf(this.states, repo.name);
    const status = this.context.store.checkStatus(repo.name, await repo.commits.treeOf(head), evidence.command);
    if (status === "green" || status === "flaky") return { ...evidence, repo: repo.name, commit: head };
    return `Candyland has not run \`${evidence.command}\` green on this commit of ${repo.name}.`;
  }

  async #inFile(evidence: EvidenceOf<"file">, repo: Repo): Promise<CitationOrProblem> {
    const { file, quote } = evidence;
    const { head } = stateOf(this.states, repo.name);
    const text = await repo.commits.readFile(head, file);
    if (text === undefined) return `${repo.name} has no file ${file}. Give its path from the repo's root.`;

    const lines = findQuote(quote, numbered(text));
    if (lines) return { ...evidence, repo: repo.name, ...lines, commit: head };
    return `the quote is not in ${file}. Copy it exactly.`;
  }

  async #inDiff(evidence: EvidenceOf<"diff">, repo: Repo): Promise<CitationOrProblem> {
    const { file, quote } = evidence;
    const { base, head } = stateOf(this.states, repo.name);
    const changed = changedLinesOf(await this.#patchOf(repo), file);
    if (!changed && posix.normalize(quote) === file && (await this.#changedFiles(repo)).includes(file))
      return { ...evidence, repo: repo.name, line: 1, endLine: 1, commit: head };
    if (!changed) return `no line of ${file} is changed in ${repo.name}. For code that was already there, cite a file.`;

    const sides = [
      { side: changed.added, place: { commit: head }, prefix: /^\+/gm },
      { side: changed.removed, place: { commit: base, removed: true as const }, prefix: /^-/gm },
    ];
    for (const { side, place, prefix } of sides) {
      const lines = findQuote(quote, side) ?? findQuote(quote.replace(prefix, ""), side);
      if (lines) return { ...evidence, repo: repo.name, ...lines, ...place };
    }
    return `the quote is not in the added lines of ${file}, nor in the removed ones. Copy it exactly, with no unchanged line.`;
  }

  async #changedFiles({ name, commits }: Repo): Promise<string[]> {
    const { base, head } = stateOf(this.states, name);
    return (await commits.changes(base, head)).map(({ file }) => file);
  }

  async #patchOf({ name, commits }: Repo): Promise<string> {
    const { base, head } = stateOf(this.states, name);
    const pending = this.#patches.get(name) ?? commits.patch(base, head);
    this.#patches.set(name, pending);
    return (await pending).patch;
  }
}
