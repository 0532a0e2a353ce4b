import type { Picture, Proof, ProofRun, ProofStage } from "@candyland/contracts";
import { listOf } from "../../text/strings.ts";
import { doesNothing } from "../checks/test-commands.ts";
import type { ClonedRepo } from "../clone/cloned-repo.ts";
import { type ChangedCode, describeFunction, type Stub } from "./changed-code.ts";
import { type CommandRun, CommandRunner } from "./command-runner.ts";
import { ASSERTS_NOTHING, hasNoAssertion, newProgramsFor, onlySearchesSource, whyEmpty } from "./proof-contents.ts";
import { filesForProof, filesNamedBy } from "./proof-files.ts";
import { failsAsATest, problemOnBase, problemOnHead } from "./run-problems.ts";

export interface ProofRequest {
  command: string;
  /** If absent, all of the change's test files. */
  files?: string[];
  /** Whether the command is to pass on the base too, as for something that must keep working. */
  isPreserving: boolean;
}

/** `called` has the changed functions that the command was seen to call, and those of its own scripts. */
export type ProofResult = Pick<Proof, "files" | "strength" | "explanation" | "runs"> & { called: string[] };

export interface ProofStore {
  savePicture(picture: Picture): void;
  redact(text: string): string;
}

type Finding = Pick<ProofResult, "strength" | "explanation"> & { called?: number[] };

const unproved = (explanation: string): Finding => ({ strength: "none", explanation });

const isWarm = (stage: ProofStage) => stage !== "head" && stage !== "base";

const MOST_RUNS = 8;

const FAILS_THEN_PASSES = "It fails without the change and passes twice with it.";

/** Code that is cut short often leaves a test waiting for ever, so such a run gets a multiple of the normal time. */
const stubTimeoutMs = ({ durationMs }: CommandRun) => Math.max(30_000, 5 * durationMs);

/** Finds out what one command shows about a change. It runs the command at most eight times. */
export async function prove(
  repo: ClonedRepo,
  code: ChangedCode,
  request: ProofRequest,
  store: ProofStore,
): Promise<ProofResult> {
  const { command, isPreserving } = request;
  const chosen = doesNothing(command)
    ? { problem: "The command runs nothing." }
    : await filesForProof(code, command, request.files);
  if ("problem" in chosen) return { ...unproved(chosen.problem), files: request.files ?? [], runs: [], called: [] };

  const { files } = chosen;
  return CommandRunner.inQueue(repo, store.redact, async (runner) => {
    const prover = new Prover(runner, chosen.code, store, command, files);
    const finding = await (isPreserving ? prover.showPreserved() : prover.showChanged());
    const { called = [], strength, explanation } = finding;
    const own = code.functions.filter(({ path }) => chosen.code.testFiles.includes(path));
    const seen = [...own, ...chosen.code.functions.filter((_, n) => called.includes(n))];
    return { strength, explanation, files, runs: prover.runs, called: seen.map(describeFunction) };
  });
}

class Prover {
  readonly runs: ProofRun[] = [];
  #restoredCommit: string | undefined;

  constructor(
    private readonly runner: CommandRunner,
    readonly code: ChangedCode,
    private readonly store: ProofStore,
    readonly command: string,
    readonly files: string[],
  ) {}

  async showPreserved(): Promise<Finding> {
    const { code, files } = this;
    const failure = problemOnHead(await this.#run("head", code.state.head));
    if (failure) return unproved(failure);
    // A test that follows a rename passes on the base only in its old form.
    const passesOnBase =
      (await this.#passedBefore(await code.baseWith(files))) ||
      ((await code.changesOnlyImports(files)) && (await this.#passedBefore(code.state.base)));
    if (!passesOnBase) return unproved("It fails without the change, so it shows nothing that was kept.");
    const flakiness = await this.#flakiness();
    return flakiness
      ? unproved(flakiness)
      : { strength: "held", explanation: "It passes without the change and twice with it." };
  }

  /** What is kept must have worked before the whole work, so here linked libraries are at their bases too. */
  async #passedBefore(commit: string): Promise<boolean> {
    const run = await this.runner.run(commit, this.command, { isBeforeWork: true });
    return this.#record("base", run).passed;
  }

  /** Every run has the same linked libraries, so that only this repo's own change can make the difference. */
  async showChanged(): Promise<Finding> {
    const { code } = this;
    if (!code.canChangeBehaviour)
      return unproved("The change is only to tests, documents or comments, so nothing can work differently.");
    if (onlySearchesSource(this))
      return unproved("It does not depend on the change: it only searches the source, and runs none of it.");
    const first = await this.#run("head", code.state.head);
    const problem =
      problemOnHead(first) ??
      problemOnBase(await this.#run("base", await code.baseWith(this.files)), newProgramsFor(this)) ??
      (await this.#otherCauseOfFailure(first)) ??
      (await this.#flakiness());
    if (problem) return unproved(problem);
    if (code.functions.length === 0) return this.#loadsChangedFiles(first);

    const finding = await this.#dependsOnFunctions(first);
    if (finding.strength === "none") return finding;
    const doubt = (await whyEmpty(this, finding.called ?? [])) ?? (await this.#passesWithForcedNames(first));
    return doubt ? { ...unproved(doubt), called: finding.called } : finding;
  }

  /**
   * Where functions changed, old tests that the command also runs would fail on the stubs for it, so it must fail on
   * the old code for more than a missing name or text. Otherwise it must fail again with all that has no effect in place.
   */
  async #otherCauseOfFailure(first: CommandRun): Promise<string | undefined> {
    const { code, files } = this;
    if (code.functions.length === 0) {
      const again = await this.#run(
        "base",
        await code.baseWith([...files, ...code.testFiles, ...code.filesWithoutEffect]),
      );
      return again.passed
        ? "It fails without the change only by chance, or for lack of a test file, a document or a comment."
        : undefined;
    }
    this.#restoredCommit = await code.restored(files);
    return this.#passesRestored(this.#restoredCommit, first);
  }

  async #passesRestored(commit: string, first: CommandRun): Promise<string | undefined> {
    if (!(await this.#run("restored", commit, stubTimeoutMs(first))).passed) return undefined;
    return "It does not depend on the change: it passes on the old code once the new names and text are there, with each new function returning at once.";
  }

  /** The restored code may have failed only for lack of a name that could not safely be added. */
  async #passesWithForcedNames(first: CommandRun): Promise<string | undefined> {
    if (this.runs.length >= MOST_RUNS) return undefined;
    const forced = await this.code.restored(this.files, true);
    return forced === this.#restoredCommit ? undefined : this.#passesRestored(forced, first);
  }

  async #flakiness(): Promise<string | undefined> {
    const { passed } = await this.#run("head", this.code.state.head);
    return passed ? undefined : "It is flaky: with the change it passed once and failed once.";
  }

  async #dependsOnFunctions(first: CommandRun): Promise<Finding> {
    const { functions } = this.code;
    const all = functions.map((_, n) => n);
    const edited = all.filter((n) => !functions[n]?.isNew);
    const passesWith = async (stub: Stub) => {
      const commit = await this.code.stubbed(stub);
      const run = stub.isActive ? this.#run("stubbed", commit, stubTimeoutMs(first)) : this.#run("control", commit);
      return (await run).passed;
    };
    const independent = (how: string) =>
      unproved(
        `It does not depend on the change: it still passes when these functions ${how} at once: ${this.#names(all)}.`,
      );
    const proved = (how: Stub["how"], called?: number[]): Finding => ({
      strength: "proved",
      explanation: [
        `${FAILS_THEN_PASSES} It fails again when the changed functions ${how} at once.`,
        ...(called?.length ? [`It calls ${this.#names(called)}.`] : []),
      ].join(" "),
      // If no calls were recorded, no function may be named as one that nothing calls.
      called: called ?? all,
    });

    let how: Stub["how"] = "return";
    if (await passesWith({ how, functions: all, isActive: true })) {
      // Some fixes only stop a crash, so for a function that the base had, failing on a throw is enough.
      how = "throw";
      if (edited.length === 0 || (await passesWith({ how, functions: edited, isActive: true })))
        return (await this.#dependsOnValues(first)) ?? independent("return");
    }
    // The failure counts only if the same edit does no harm while it has no effect: it must compile, and pass any linter.
    const control = await this.runner.recordingCalls((callsFolder) =>
      passesWith({ how, functions: all, isActive: false, callsFolder }),
    );
    if (control.result) return proved(how, control.called);

    const throwing = { how: "throw", functions: how === "throw" ? edited : all } as const;
    if (how === "return" && (await passesWith({ ...throwing, isActive: true }))) return independent("throw");
    if (await passesWith({ ...throwing, isActive: false })) return proved("throw");
    return unproved(
      "It fails on any edit to the changed functions, even one with no effect, so whether it depends on them cannot be told. " +
        "It must run only the tests: no linter, formatter or coverage threshold.",
    );
  }

  /** A proof that needs none of the changed functions may be of a constant, of data, or of something that was removed. */
  async #dependsOnValues(first: CommandRun): Promise<Finding | undefined> {
    const reverted = await this.code.reverted();
    const run = reverted && (await this.#run("reverted", reverted, stubTimeoutMs(first)));
    const onBase = this.runs.find(({ stage }) => stage === "base")?.output ?? "";
    if (!run || !failsAsATest(run, onBase, await hasNoAssertion(this))) return undefined;
    return {
      strength: "proved",
      explanation: `${FAILS_THEN_PASSES} It needs none of the changed functions, and fails again when the rest of the change is undone.`,
    };
  }

  /** With no function to cut short, a proof that only reads the source is still told from one that runs it. */
  async #loadsChangedFiles(first: CommandRun): Promise<Finding> {
    const { code, files } = this;
    const lacking = filesNamedBy(this.command, code).filter(
      ({ status, kind, file }) => status === "A" && kind !== "other" && !files.includes(file),
    );
    if (lacking.length > 0) {
      const names = listOf(lacking.map(({ file }) => file));
      return unproved(`On the base it fails for lack of ${names}, which is no failure of a test.`);
    }
    if (await hasNoAssertion(this)) {
      const addsProgram = newProgramsFor(this).some((file) => code.filesWithoutGrammar.includes(file));
      const problem = addsProgram
        ? ASSERTS_NOTHING
        : await this.#passesRestored(await code.restored(files, true), first);
      if (problem) return unproved(problem);
    }
    const unloadable = await code.unloadable();
    if (unloadable && (await this.#run("stubbed", unloadable, stubTimeoutMs(first))).passed)
      return unproved(
        "It does not depend on the change: it still passes when the changed source files cannot be loaded.",
      );

    const why =
      code.filesWithoutGrammar.length > 0
        ? `Candyland has no grammar for ${listOf(code.filesWithoutGrammar, 3)}`
        : "no function changed";
    return {
      strength: "proved",
      explanation: `${FAILS_THEN_PASSES} The step that cuts changed functions short did not apply: ${why}.`,
    };
  }

  #names(indexes: number[]): string {
    const names = this.code.functions.filter((_, n) => indexes.includes(n)).map(({ name }) => name);
    return listOf([...new Set(names)], 5);
  }

  async #run(stage: ProofStage, commit: string, timeoutMs?: number): Promise<CommandRun> {
    return this.#record(stage, await this.runner.run(commit, this.command, { isWarm: isWarm(stage), timeoutMs }));
  }

  #record(stage: ProofStage, run: CommandRun): CommandRun {
    // Only the first pictures from before and after are shown.
    const pictures = isWarm(stage) || this.runs.some((earlier) => earlier.stage === stage) ? [] : run.pictures;
    for (const picture of pictures) this.store.savePicture(picture);
    this.runs.push({
      stage,
      passed: run.passed,
      output: run.output,
      pictures: pictures.map(({ name, id }) => ({ name, id })),
    });
    return run;
  }
}
