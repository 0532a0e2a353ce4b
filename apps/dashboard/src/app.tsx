import type { WorkRecord } from "@candyland/contracts";
import { Navigate, Route, Routes, useParams } from "react-router";
import { usePageAhead, useRecord } from "./api/queries.ts";
import { CampaignPage } from "./campaign/campaign-page.tsx";
import { Loaded } from "./kit/loaded.tsx";
import { ListPage } from "./list/list-page.tsx";
import { QuestPage } from "./quest/quest-page.tsx";
import { RunPage } from "./run/run-page.tsx";
import { Shell } from "./shell/shell.tsx";

export function App() {
  return (
    <Routes>
      <Route element={<Shell />}>
        <Route path="/work" element={<ListPage />} />
        <Route path="/:collection/:id" element={<RecordPage />} />
        <Route path="*" element={<Navigate to="/work" replace />} />
      </Route>
    </Routes>
  );
}

function RecordPage() {
  const { id = "" } = useParams();
  usePageAhead(id);
  return (
    <Loaded key={id} query={useRecord(id)}>
      {pageOf}
    </Loaded>
  );
}

function pageOf(work: WorkRecord) {
  switch (work.kind) {
    case "run":
      return <RunPage run={work} />;
    case "quest":
      return <QuestPage quest={work} />;
    case "campaign":
      return <CampaignPage campaign={work} />;
  }
}
