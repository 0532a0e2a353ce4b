import {
  type CheckCitation,
  type Citation,
  isRemoved,
  type QuoteCitation,
  quoteLocation,
  renderCitation,
} from "@candyland/contracts";
import { useDisclosure } from "@mantine/hooks";
import { FileCode, type LucideIcon, Terminal } from "lucide-react";
import type { ReactNode } from "react";
import { useChecks, useSource } from "../api/queries.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Empty } from "../ui/panel.tsx";
import { Claimed } from "../ui/sources.tsx";
import { Check } from "./checks.tsx";
import { Code } from "./code.tsx";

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
          Citation verified in {cited.repo} at <span className="mono">{cited.commit.slice(0, 7)}</span>. What it shows
          is a model's judgement.
        </p>
        {children}
      </Dialog>
    </>
  );
}

function QuotedLines({ id, cited }: { id: string; cited: QuoteCitation }) {
  const citedKind = isRemoved(cited) ? "removed" : "cited";
  return (
    <Loaded query={useSource(id, cited)}>
      {({ lines }) => <Code lines={lines.map((line) => ({ ...line, kind: line.cited ? citedKind : "context" }))} />}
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
