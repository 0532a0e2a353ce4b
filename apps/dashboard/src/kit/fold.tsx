import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

interface Props {
  summary: ReactNode;
  children: ReactNode;
}

/** What is folded is not drawn at all, so a long output costs nothing until it is asked for. */
export function ControlledFold({ summary, children, isOpen, onToggle }: Props & { isOpen: boolean; onToggle(): void }) {
  return (
    <div className="fold">
      <button type="button" className="row" aria-expanded={isOpen} onClick={onToggle}>
        <ChevronRight size={14} className="chevron" />
        {summary}
      </button>
      {isOpen && children}
    </div>
  );
}

export function Fold({ startsOpen = false, ...props }: Props & { startsOpen?: boolean }) {
  const [isOpen, setOpen] = useState(startsOpen);
  return <ControlledFold {...props} isOpen={isOpen} onToggle={() => setOpen(!isOpen)} />;
}
