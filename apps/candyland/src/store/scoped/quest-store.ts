import type { Charter, Compliance, Discovery, Disposition } from "@candyland/contracts";
import type { Heads } from "../../config/settings/spec.ts";
import type { FindingRow } from "../tables/findings.ts";
import type { TickRow } from "../tables/quests.ts";
import type { RepoRow } from "../tables/repos.ts";
import { tickRecord } from "../views/records.ts";
import { WorkStore } from "./work-store.ts";

export type { FindingRow, TickRow };

/** A quest's part of the store: its charter, its ticks and its ledger of findings. */
export class QuestStore extends WorkStore {
  /** There is none before the quest is refined. */
  charter(): Charter | undefined {
    return this.store.quests.find(this.id)?.charter;
  }

  addCharter(charter: Charter): void {
    this.store.quests.insert({ workId: this.id, charter });
    this.emit({ kind: "quest.refined", data: charter });
  }

  replaceCharter(charter: Charter): void {
    this.store.quests.update(this.id, { charter });
  }

  /** The result so far for each requirement of `--against`. */
  compliance(): Compliance[] {
    return this.store.quests.find(this.id)?.compliance ?? [];
  }

  saveCompliance(compliance: Compliance[]): void {
    this.store.quests.update(this.id, { compliance });
  }

  /** The newest that have ended, oldest first. */
  endedTicks(limit: number): TickRow[] {
    return this.store.quests.latestTicks(this.id, limit, { endedOnly: true });
  }

  startTick(number: number, heads: Heads): void {
    const heard = this.told.all().length;
    this.store.quests.startTick({ workId: this.id, number, heads, heard, startedAt: new Date().toISOString() });
    this.emit({ kind: "tick.started", data: { number } });
  }

  /** Changes the newest tick. */
  updateTick(change: (tick: TickRow) => Partial<TickRow>): void {
    const [newest] = this.store.quests.latestTicks(this.id, 1);
    if (newest) this.store.quests.updateTick(this.id, newest.number, change);
  }

  endTick(number: number, change: (tick: TickRow) => Partial<TickRow>): void {
    const endedAt = new Date().toISOString();
    const ended = this.store.quests.updateTick(this.id, number, (tick) => ({ endedAt, ...change(tick) }));
    this.emit({ kind: "tick.ended", data: tickRecord(this.store, ended) });
  }

  finding(key: string): FindingRow | undefined {
    return this.store.findings.find(this.id, key);
  }

  /** Oldest first. */
  findings(dispositions: Disposition[], limit?: number): FindingRow[] {
    return this.store.findings.withDisposition(this.id, dispositions, limit);
  }

  /** Newest first. */
  latestFindings(limit: number): FindingRow[] {
    return this.store.findings.latest(this.id, limit);
  }

  /** The newest triaged findings that name one of these files. */
  findingsOnFiles(files: string[], limit: number): FindingRow[] {
    return this.store.findings.onFiles(this.id, files, limit);
  }

  findingCounts(): Partial<Record<Disposition, number>> {
    return this.store.findings.counts(this.id);
  }

  /** A key that is already there only counts another sighting. */
  addFinding(tick: number, found: Discovery & { repo: string }): void {
    this.store.findings.add(this.id, tick, found);
  }

  /** For a problem that has come back. The old finding stays, under another key. */
  freeKey(key: string): void {
    this.store.findings.freeKey(this.id, key);
  }

  updateFinding(key: string, changes: Partial<FindingRow>): FindingRow {
    return this.store.findings.update(this.id, key, changes);
  }

  /** Changes a finding, and logs its new disposition. */
  markFinding(key: string, changes: Partial<FindingRow>): void {
    const { title, disposition, note, reason } = this.updateFinding(key, changes);
    this.emit({ kind: "finding.state", data: { key, title, disposition, why: note ?? reason } });
  }

  /** The open pull requests of the quest's runs, oldest first. */
  openPrs() {
    return this.store.prs.ofChildren(this.id, "open");
  }

  reposOf(runId: string): RepoRow[] {
    return this.store.repos.ofWork(runId);
  }

  deliveriesOf(runId: string): { repo: string; commit: string; prNumber: number | undefined }[] {
    return this.reposOf(runId).flatMap(({ name: repo, delivered: commit }) =>
      commit ? [{ repo, commit, prNumber: this.store.prs.inRepo(runId, repo)?.number }] : [],
    );
  }
}
