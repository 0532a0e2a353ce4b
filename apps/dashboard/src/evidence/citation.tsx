import type { Citation } from "@candyland/contracts";
import { useDisclosure } from "@mantine/hooks";
import { FileCode, Terminal } from "lucide-react";
import { type QuotedLines, useChecks, useSource } from "../api/queries.ts";
import { Dialog } from "../kit/dialog.tsx";
import { Loaded } from "../kit/loaded.tsx";
import { Empty } from "../kit/panel.tsx";
import { Check } from "./checks.tsx";
import { Code } from "./code.tsx";

type CitedCheck = Extract<Citation, { kind: "check" }>;

/** A piece of evidence, which opens the lines or the check that it cites. */
export function CitationLink({ id, citation }: { id: string; citation: Citation }) {
  const [isOpen, { open, close }] = useDisclosure();
  if (citation.kind === "note") return <p className="prose quiet">{citation.text}</p>;

  const isCheck = citation.kind === "check";
  const label = isCheck ? citation.command : `${citation.file}:${citation.line}`;
  return (
    <>
      <button type="button" className="row chip mono" onClick={open}>
        {isCheck ? <Terminal size={13} /> : <FileCode size={13} />}
        <span className="clipped">{label}</span>
      </button>
      <Dialog isOpen={isOpen} onClose={close} title={label} size="xl">
        <p className="quiet">
          Citation verified in {citation.repo} at <span className="mono">{citation.commit.slice(0, 7)}</span>. What it
          shows is a model's judgement.
        </p>
        {isCheck ? <CheckOutput id={id} cited={citation} /> : <Source id={id} cited={citation} />}
      </Dialog>
    </>
  );
}

function Source({ id, cited }: { id: string; cited: QuotedLines }) {
  return (
    <Loaded query={useSource(id, cited)}>
      {({ lines }) => <Code lines={lines.map((line) => ({ ...line, kind: line.cited ? "cited" : "context" }))} />}
    </Loaded>
  );
}

function CheckOutput({ id, cited }: { id: string; cited: CitedCheck }) {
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
