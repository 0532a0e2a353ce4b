import { sourceLabels } from "@candyland/contracts";
import { Eye, MessageSquareQuote } from "lucide-react";
import type { ReactNode } from "react";

/** What Candyland saw for itself. */
export function Observed({ children }: { children: ReactNode }) {
  return (
    <div className="sourced observed">
      <span className="row source-label" title="Candyland ran or read this itself">
        <Eye size={13} />
        {sourceLabels.observed}
      </span>
      <div className="source-content">{children}</div>
    </div>
  );
}

/** What an agent wrote, which nothing has checked. */
export function Claimed({ children }: { children: ReactNode }) {
  return (
    <div className="sourced claimed">
      <span className="row source-label" title="An agent wrote this, and nothing has checked it">
        <MessageSquareQuote size={13} />
        {sourceLabels.claimed}
      </span>
      <p className="prose">{children}</p>
    </div>
  );
}
