import { type Kind, pagePath, type WorkRecord } from "@candyland/contracts";
import { Compass, Flag, type LucideIcon, Play } from "lucide-react";
import { Link } from "react-router";
import { useTitle } from "../api/queries.ts";
import { useUrlState } from "../layout/url-state.ts";

export const kindIcons: Record<Kind, LucideIcon> = { run: Play, quest: Compass, campaign: Flag };

interface Props {
  work: Pick<WorkRecord, "kind" | "id" | "title">;
  className?: string;
}

export function WorkLink({ work: { kind, id, title }, className = "work-link" }: Props) {
  const { linkTo } = useUrlState();
  const Icon = kindIcons[kind];
  return (
    <Link className={`row ${className}`} to={linkTo(pagePath({ kind, id }))}>
      <Icon size={13} role="img" aria-label={kind} />
      <span className="clipped">{title}</span>
    </Link>
  );
}

/** For work that a record names only by its id. */
export function LinkById({ kind, id }: { kind: Kind; id: string }) {
  const { data: title = id } = useTitle(id);
  return <WorkLink work={{ kind, id, title }} className="chip" />;
}

export function ParentLinks({ work: { campaignId, questId } }: { work: Pick<WorkRecord, "campaignId" | "questId"> }) {
  return (
    <>
      {campaignId && <LinkById kind="campaign" id={campaignId} />}
      {questId && <LinkById kind="quest" id={questId} />}
    </>
  );
}
