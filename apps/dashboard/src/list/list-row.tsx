import { costPhrase, localBranches, type ReportItem, timeNotes, workerText } from "@candyland/contracts";
import { StateBadge } from "../ui/state.tsx";
import { Ago } from "../ui/time.tsx";
import { PullRequests } from "../work/pull-requests.tsx";
import { ParentLinks, WorkLink } from "../work/work-link.tsx";

interface Props {
  work: Omit<ReportItem, "proof" | "repos" | "commands" | "page" | "worker"> & Partial<Pick<ReportItem, "worker">>;
  proof: ReportItem["proof"];
  /** Why it has its status, or how far it is. */
  text: string | undefined;
  repos: string[];
}

export function ListRow({ work, proof, text, repos }: Props) {
  const notes = [...(work.worker ? [`on ${workerText(work.worker)}`] : []), ...timeNotes(work)];
  return (
    <li className="list-row">
      <StateBadge state={work.status} />
      <div className="list-subject">
        <div className="row">
          <WorkLink work={work} />
          <ParentLinks work={work} />
        </div>
        {proof && (
          <p className="toned" data-tone={proof.tone}>
            {proof.headline}
          </p>
        )}
        {text && <p className="quiet two-lines">{text}</p>}
        {notes.length > 0 && <p className="quiet prose">{notes.join(" · ")}</p>}
        {work.endedAt &&
          localBranches(work).map(({ repo, name }) => (
            <p key={`${repo} ${name}`} className="quiet prose">
              <code>{name}</code> in {repo}
            </p>
          ))}
      </div>
      <div className="list-facts">
        <PullRequests prs={work.prs} />
        <span className="clipped mantine-visible-from-sm">{repos.join(", ")}</span>
        <span>{costPhrase(work.usage)}</span>
        <Ago at={work.updatedAt} />
      </div>
    </li>
  );
}
