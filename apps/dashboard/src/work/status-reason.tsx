import { adviceFor, reasonText, resumeTime, sentenceCase, type WorkRecord } from "@candyland/contracts";
import { Alert } from "../ui/alerts.tsx";
import { appearanceOf } from "../ui/state.tsx";
import { Command } from "../ui/text/command.tsx";
import { ProgramOutput } from "../ui/text/program-output.tsx";
import { useNow } from "../ui/time.tsx";
import { LinkById } from "./work-link.tsx";

/** Why work is waiting or how it ended, and what to do about it. */
export function StatusReason({ work }: { work: WorkRecord }) {
  const advice = adviceFor(work);
  const [headline = sentenceCase(work.status), ...details] = reasonText(work)?.split("\n") ?? [];
  const hasCaveat = work.status === "done" && work.reason?.code !== "report-only";
  const tone = hasCaveat ? "warning" : appearanceOf(work.status).tone;
  return (
    <>
      {(work.reason || advice) && (
        <Alert tone={tone} title={headline}>
          {details.length > 0 && <ProgramOutput text={details.join("\n")} />}
          {work.resumeAt && <ResumeTime work={work} />}
          {advice?.text && <p>{advice.text}</p>}
          {work.successor && <LinkById {...work.successor} />}
          {advice?.command && <Command text={advice.command} />}
        </Alert>
      )}
      <Notices work={work} />
    </>
  );
}

function ResumeTime({ work }: { work: WorkRecord }) {
  return <p>{resumeTime(work, useNow())} Resume to go on now.</p>;
}

export function Notices({ work }: { work: WorkRecord }) {
  return work.notices.map((notice) => (
    <p key={notice} className="quiet prose">
      Note: {notice}
    </p>
  ));
}
