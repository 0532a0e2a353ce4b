import type { Commitment, Picture, Proof, ProofClaim, ProofRecord } from "@candyland/contracts";
import { and, eq, gt, inArray } from "drizzle-orm";
import type { Database } from "../db/database.ts";
import { givenWorkId, preparedByWork } from "../db/prepared.ts";
import { commitments, pictures, proofClaims, proofs } from "../schema/proofs.ts";

type ClaimRow = typeof proofClaims.$inferSelect;

/** Commitments, the proofs that agents name for them, and what came of running those. */
export class ProofRows {
  constructor(private readonly db: Database) {}

  readonly #commitments = preparedByWork<typeof commitments.$inferSelect>(() =>
    this.db.select().from(commitments).where(eq(commitments.workId, givenWorkId)).orderBy(commitments.position),
  );

  commitments(workId: string): Commitment[] {
    return this.#commitments(workId).flatMap(({ content, withdrawnBy }) => (withdrawnBy ? [] : content));
  }

  withdrawn(workId: string): (Commitment & { withdrawnBy: string })[] {
    return this.#commitments(workId).flatMap(({ content, withdrawnBy }) =>
      withdrawnBy ? { ...content, withdrawnBy } : [],
    );
  }

  saveCommitment(workId: string, content: Commitment, withdrawnBy: string | null = null): void {
    this.db
      .insert(commitments)
      .values({ workId, id: content.id, content, withdrawnBy })
      .onConflictDoUpdate({ target: [commitments.workId, commitments.id], set: { content, withdrawnBy } })
      .run();
  }

  clearCommitments(workId: string): void {
    this.db.delete(commitments).where(eq(commitments.workId, workId)).run();
  }

  claims(workId: string): ClaimRow[] {
    return this.db.select().from(proofClaims).where(eq(proofClaims.workId, workId)).orderBy(proofClaims.position).all();
  }

  /** A task's claims join those of other tasks. Any later ones replace all for the same commitment in that repo. */
  saveClaims(workId: string, repo: string, claims: ProofClaim[], taskId?: string): void {
    if (claims.length === 0) return;
    const ids = claims.map(({ commitmentId }) => commitmentId);
    const replaced = taskId ? eq(proofClaims.taskId, taskId) : inArray(proofClaims.commitmentId, ids);
    this.db
      .delete(proofClaims)
      .where(and(eq(proofClaims.workId, workId), eq(proofClaims.repo, repo), replaced))
      .run();
    this.db
      .insert(proofClaims)
      .values(claims.map((claim) => ({ ...claim, workId, repo, taskId })))
      .run();
  }

  addResult(workId: string, content: Proof): void {
    this.db.insert(proofs).values({ workId, content }).run();
  }

  resultsAfter(workId: string, afterId: number, limit: number): ProofRecord[] {
    const wanted = and(eq(proofs.workId, workId), gt(proofs.id, afterId));
    const rows = this.db.select().from(proofs).where(wanted).orderBy(proofs.id).limit(limit).all();
    return rows.map(({ id, content }) => ({ id, ...content }));
  }

  savePicture(workId: string, { id, mediaType, base64 }: Picture): void {
    const content = Buffer.from(base64, "base64");
    this.db.insert(pictures).values({ workId, id, mediaType, content }).onConflictDoNothing().run();
  }

  picture(workId: string, id: string): Picture | undefined {
    const wanted = and(eq(pictures.workId, workId), eq(pictures.id, id));
    const row = this.db.select().from(pictures).where(wanted).get();
    return row && { id, mediaType: row.mediaType, base64: row.content.toString("base64") };
  }
}
