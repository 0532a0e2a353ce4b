import type { PatchedFile } from "@candyland/contracts";
import { Folder, SquareArrowRight, SquareDot, SquareMinus, SquarePlus } from "lucide-react";
import { changeTones } from "./file-diff.tsx";
import { withDirectionMarksNamed } from "./sections.ts";

export interface AnchoredFile {
  file: PatchedFile;
  anchor: string;
}

interface Entry extends AnchoredFile {
  /** The rest of its path, below the folder that is being drawn. */
  names: string[];
}

const icons = { added: SquarePlus, deleted: SquareMinus, renamed: SquareArrowRight, modified: SquareDot };

export function FileTree({ files }: { files: AnchoredFile[] }) {
  const entries = files.map((entry) => ({ ...entry, names: withDirectionMarksNamed(entry.file.path).split("/") }));
  return <Entries entries={entries} />;
}

const firstName = ({ names }: Entry) => (names.length > 1 ? `${names[0]}/` : "");
const descend = (entries: Entry[]) => entries.map((entry) => ({ ...entry, names: entry.names.slice(1) }));

/** In the order of the diff. A file is a group of its own. */
function Entries({ entries }: { entries: Entry[] }) {
  const groups = Map.groupBy(entries, (entry) => firstName(entry) || entry);
  return (
    <ul>
      {[...groups].map(([key, group]) => (
        <li key={typeof key === "string" ? key : key.anchor}>
          {typeof key === "string" ? <Subfolder name={key} entries={descend(group)} /> : <FileLink {...key} />}
        </li>
      ))}
    </ul>
  );
}

/** A folder that holds just one other shares its row. */
function Subfolder({ name, entries }: { name: string; entries: Entry[] }) {
  const [only, ...others] = new Set(entries.map(firstName));
  if (only && others.length === 0) return <Subfolder name={name + only} entries={descend(entries)} />;
  return (
    <details open>
      <summary className="row quiet" title={name}>
        <Folder size={14} />
        <span className="clipped">{name.slice(0, -1)}</span>
      </summary>
      <Entries entries={entries} />
    </details>
  );
}

function FileLink({ file: { change, path }, anchor, names }: Entry) {
  const Icon = icons[change];
  function show() {
    const target = document.getElementById(anchor);
    target?.scrollIntoView();
    target?.focus({ preventScroll: true });
  }
  return (
    <button type="button" className="row" title={path} onClick={show}>
      <Icon size={14} className="state-icon" data-tone={changeTones[change]} role="img" aria-label={change} />
      <span className="clipped">{names[0]}</span>
    </button>
  );
}
