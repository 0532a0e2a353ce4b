import { droppedText, type WorkRecord } from "@candyland/contracts";
import { Tabs } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";
import { Headline } from "../assessment/commitments.tsx";
import { useScrollResetWhenTabGoes } from "../layout/scroll.ts";
import { useUrlState } from "../layout/url-state.ts";
import { Alert } from "../ui/alerts.tsx";
import { Activity, CurrentActivity } from "./activity.tsx";
import { Header } from "./header.tsx";
import { StatusReason } from "./status-reason.tsx";

interface Props {
  work: WorkRecord;
  steps?: ReactNode;
  tabs: Record<string, ReactNode> & { Overview: ReactNode };
}

/** The page of a run, a quest or a campaign: its header, status and current activity, then the tabs of its kind. */
export function WorkPage({ work, steps, tabs: own }: Props) {
  const { get, set } = useUrlState();
  const all = { ...own, Activity: <Activity id={work.id} /> };
  const tabs = Object.entries(all);
  const [chosen = "Overview", content] = tabs.find(([name]) => name.toLowerCase() === get("tab")) ?? tabs[0] ?? [];
  useScrollResetWhenTabGoes(chosen, Object.keys(all));
  const dropped = droppedText(work);
  useDocumentTitle(`${work.title} · Candyland`);
  return (
    <>
      <Header work={work} />
      {work.kind !== "quest" && <Headline assessment={work} />}
      {steps}
      <StatusReason work={work} />
      {dropped && <Alert tone="quiet" title={dropped} />}
      {work.status === "running" && <CurrentActivity work={work} />}
      <Tabs value={chosen} onChange={(name) => set({ tab: name?.toLowerCase() })}>
        <Tabs.List>
          {tabs.map(([name]) => (
            <Tabs.Tab key={name} value={name}>
              {name}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel key={chosen} value={chosen} pt="md" className="stack">
          {content}
        </Tabs.Panel>
      </Tabs>
    </>
  );
}
