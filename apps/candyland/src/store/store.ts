import type { SidecarRedactor } from "../config/secrets/sidecar-redactor.ts";
import { CopiedRows } from "./copies/rows.ts";
import type { Database } from "./db/database.ts";
import { bytesOf, checkpoint, vacuum } from "./db/space.ts";
import { Transactions } from "./db/transactions.ts";
import { AgentRows } from "./tables/agents.ts";
import { ApprovalRows } from "./tables/approvals.ts";
import { CampaignRows } from "./tables/campaigns.ts";
import { CheckpointRows } from "./tables/checkpoints.ts";
import { CheckAndReviewRows } from "./tables/checks-and-reviews.ts";
import { EscalationRows } from "./tables/escalations.ts";
import { EventLog } from "./tables/events.ts";
import { FindingRows } from "./tables/findings.ts";
import { MessageRows } from "./tables/messages.ts";
import { ProofRows } from "./tables/proofs.ts";
import { PrRows } from "./tables/prs.ts";
import { QuestRows } from "./tables/quests.ts";
import { RateLimitRows } from "./tables/rate-limits.ts";
import { GrantRows, OrderRows, PlacementRows } from "./tables/remote.ts";
import { RepoRows } from "./tables/repos.ts";
import { StepRows } from "./tables/steps.ts";
import { TaskRows } from "./tables/tasks.ts";
import { ToldRows } from "./tables/told.ts";
import { TranscriptRows } from "./tables/transcripts.ts";
import { WorkRows } from "./tables/work.ts";
import { History } from "./views/history.ts";
import { Listings } from "./views/listings.ts";
import { ReportRows } from "./views/report-rows.ts";
import { workGroups } from "./views/work-groups.ts";

export type Store = ReturnType<typeof createStore>;

export function createStore(db: Database, redactor: SidecarRedactor, onFlushFailure: (error: unknown) => void) {
  const transactions = new Transactions(db, onFlushFailure);
  return {
    transactions,
    events: new EventLog(db, transactions, redactor),
    work: new WorkRows(db, redactor),
    told: new ToldRows(db, transactions, redactor),
    steps: new StepRows(db),
    repos: new RepoRows(db),
    approvals: new ApprovalRows(db),
    tasks: new TaskRows(db),
    agents: new AgentRows(db),
    messages: new MessageRows(db),
    results: new CheckAndReviewRows(db),
    proofs: new ProofRows(db),
    prs: new PrRows(db),
    checkpoints: new CheckpointRows(db),
    escalations: new EscalationRows(db),
    quests: new QuestRows(db),
    findings: new FindingRows(db),
    campaigns: new CampaignRows(db),
    orders: new OrderRows(db, transactions),
    placements: new PlacementRows(db),
    grants: new GrantRows(db),
    copies: new CopiedRows(db, redactor),
    transcripts: new TranscriptRows(db),
    rateLimits: new RateLimitRows(db),
    listings: new Listings(db),
    reports: new ReportRows(db),
    history: new History(db),
    workGroups: () => workGroups(db),
    file: db.$client.name,
    bytes: () => bytesOf(db),
    checkpoint: () => checkpoint(db),
    vacuum: () => vacuum(db),
    dropCache(): void {
      if (db.$client.open) db.$client.pragma("shrink_memory");
    },
    close(): void {
      transactions.flush();
      db.$client.close();
    },
  };
}
