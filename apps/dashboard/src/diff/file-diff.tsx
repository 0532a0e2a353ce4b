import { fileRemarks, type PatchedFile } from "@candyland/contracts";
import { ChevronRight, MessageSquarePlus } from "lucide-react";
import { Fragment, use, useMemo, useState } from "react";
import { CommentBox } from "./comment-box.tsx";
import { CommentsContext, type Place } from "./comments.ts";
import { Lines } from "./lines.tsx";
import { linesOf, withDirectionMarksNamed } from "./sections.ts";

interface Props {
  /** The id of its element, to which the file tree leads. */
  anchor: string;
  repo: string;
  commit: string;
  file: PatchedFile;
}

export function FileDiff({ anchor, repo, commit, file }: Props) {
  const [isOpen, setOpen] = useState(true);
  const { sections, ending } = useMemo(() => linesOf(file), [file]);
  const place = { repo, commit, file: file.path };
  return (
    <article id={anchor} className="file-diff" aria-label={file.path} tabIndex={-1}>
      <div className="row file-heading">
        <button type="button" className="row" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <ChevronRight size={14} className="chevron" />
          <b className="mono prose">{withDirectionMarksNamed(file.path)}</b>
        </button>
        {fileRemarks(file).map((remark) => (
          <span key={remark} className="remark prose" data-tone={changeTones[file.change]}>
            {remark.charAt(0).toUpperCase() + withDirectionMarksNamed(remark.slice(1))}
          </span>
        ))}
        <span className="row aside">
          <LineCounts files={[file]} />
          <FileCommentButton place={place} />
        </span>
      </div>
      <FileComment place={place} />
      {isOpen &&
        sections.map(({ heading, hunk }, index) => (
          <Fragment key={index}>
            {heading && <p className="hunk-heading mono clipped">{heading}</p>}
            <Lines file={place} hunk={hunk} />
          </Fragment>
        ))}
      {isOpen && ending && <p className="hunk-heading">{ending}</p>}
    </article>
  );
}

export const changeTones = { added: "good", deleted: "bad", renamed: "active", modified: "warning" } as const;

/** Nothing for files of which no line changed, such as binaries. */
export function LineCounts({ files }: { files: PatchedFile[] }) {
  const total = (count: "added" | "removed") => files.reduce((sum, file) => sum + file[count], 0);
  if (total("added") + total("removed") === 0) return null;
  return (
    <>
      <span className="mono toned" data-tone="good">
        +{total("added")}
      </span>
      <span className="mono toned" data-tone="bad">
        −{total("removed")}
      </span>
    </>
  );
}

function FileCommentButton({ place }: { place: Place }) {
  const comments = use(CommentsContext);
  if (!comments) return null;
  return (
    <button
      type="button"
      className="row chip"
      aria-label="Comment on the file"
      title="Comment on the file"
      onClick={() => comments.at(place) ?? comments.write(place, "")}
    >
      <MessageSquarePlus size={13} />
    </button>
  );
}

function FileComment({ place }: { place: Place }) {
  const comments = use(CommentsContext);
  const comment = comments?.at(place);
  return comments && comment && <CommentBox comment={comment} comments={comments} />;
}
