import {
  type CheckCitation,
  type Citation,
  isRemoved,
  type QuoteCitation,
  quoteLocation,
  renderCitation,
  shortCommit,
} from "@candyland/contracts";
import { useDisclosure } from "@mantine/hooks";
import { FileCode, type LucideIcon, Terminal } from "lucide-react";
import type { ReactNode } from "react";
import { useChecks, useSource } from "../api/queries.ts";
import { Dialog } from "../ui/forms/dialog.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Empty } from "../ui/panel.tsx";
import { Claimed } from "../ui/sources.tsx";
import { Check } from "./checks.tsx";

/** A piece of evidence, which opens the lines or the check that it cites. */
export function CitationLink({ id, citation }: { id: string; citation: Citation }) {
  return renderCitation(citation, {
    note: ({ text }) => <Claimed>{text}</Claimed>,
    proof: ({ command }) => <Claimed>Names as a proof: {command}</Claimed>,
    check: (cited) => (
      <CitationButton icon={Terminal} label={cited.command} cited={cited}>
        <CheckOutput id={id} cited={cited} />
      </CitationButton>
    ),
    quote: (cited) => (
      <CitationButton
        icon={FileCode}
        label={`${isRemoved(cited) ? "Removed: " : ""}${quoteLocation(cited)}`}
        cited={cited}
      >
        <QuotedLines id={id} cited={cited} />
      </CitationButton>
    ),
  });
}

interface CitationButtonProps {
  icon: LucideIcon;
  label: string;
  cited: { repo: string; commit: string };
  /** The content of the dialog that the button opens. */
  children: ReactNode;
}

function CitationButton({ icon: Icon, label, cited, children }: CitationButtonProps) {
  const [isOpen, { open, close }] = useDisclosure();
  return (
    <>
      <button type="button" className="row chip mono" onClick={open}>
        <Icon size={13} />
        <span className="clipped">{label}</span>
      </button>
      <Dialog isOpen={isOpen} onClose={close} title={label} size="xl">
        <p className="quiet">
          Citation verified in {cited.repo} at <span className="mono">{shortCommit(cited.commit)}</span>. What it shows
          is a model's judgment.
        </p>
        {children}
      </Dialog>
    </>
  );
}

function QuotedLines({ id, cited }: { id: string; cited: QuoteCitation }) {
  const [kind, Tag] = isRemoved(cited) ? (["removed", "del"] as const) : (["cited", "mark"] as const);
  return (
    <Loaded query={useSource(id, cited)}>
      {({ lines }) => (
        <div className="code mono">
          {lines.map((line) => (
            <div key={line.number} data-kind={line.cited ? kind : "context"} data-number={line.number}>
              {line.cited ? <Tag>{line.text}</Tag> : <span>{line.text}</span>}
            </div>
          ))}
        </div>
      )}
    </Loaded>
  );
}

function CheckOutput({ id, cited }: { id: string; cited: CheckCitation }) {
  return (
    <Loaded query={useChecks(id)}>
      {(checks) => {
        const check = checks.findLast(
          ({ repo, command, commit }) => repo === cited.repo && command === cited.command && commit === cited.commit,
        );
        return check ? <Check check={check} startsOpen /> : <Empty>Its output was not recorded here.</Empty>;
      }}
    </Loaded>
  );
}
