import type { WorkRecord } from "@candyland/contracts";
import { Navigate, Route, Routes, useParams } from "react-router";
import { usePrefetchPage, useRecord } from "./api/queries.ts";
import { CampaignPage } from "./campaign/campaign-page.tsx";
import { AppLayout } from "./layout/app-layout.tsx";
import { ListPage } from "./list/list-page.tsx";
import { QuestPage } from "./quest/quest-page.tsx";
import { RunPage } from "./run/run-page.tsx";
import { Loaded } from "./ui/loaded.tsx";
import { WorkersPage } from "./workers/workers-page.tsx";

export function App() {
  return (
    <Routes>
      <Route element={<AppLayout />}>
        <Route path="/work" element={<ListPage />} />
        <Route path="/workers" element={<WorkersPage />} />
        <Route path="/:collection/:id" element={<RecordPage />} />
        <Route path="*" element={<Navigate to="/work" replace />} />
      </Route>
    </Routes>
  );
}

function RecordPage() {
  const { id = "" } = useParams();
  usePrefetchPage(id);
  return (
    <Loaded key={id} query={useRecord(id)}>
      {renderPage}
    </Loaded>
  );
}

function renderPage(work: WorkRecord) {
  switch (work.kind) {
    case "run":
      return <RunPage run={work} />;
    case "quest":
      return <QuestPage quest={work} />;
    case "campaign":
      return <CampaignPage campaign={work} />;
  }
}
