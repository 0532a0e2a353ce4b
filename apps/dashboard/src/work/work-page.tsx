import type { WorkRecord } from "@candyland/contracts";
import { Tabs } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";
import { useAddress } from "../shell/address.ts";
import { Activity } from "./activity.tsx";
import { Header } from "./header.tsx";
import { Now } from "./now.tsx";
import { Standing } from "./standing.tsx";

interface Props {
  work: WorkRecord;
  steps?: ReactNode;
  tabs: Record<string, ReactNode> & { Overview: ReactNode };
}

/** What runs, quests and campaigns share: who it is, where it stands, what is happening, and then its own tabs. */
export function WorkPage({ work, steps, tabs: own }: Props) {
  const { get, set } = useAddress();
  const tabs = Object.entries({ ...own, Activity: <Activity id={work.id} /> });
  const [chosen, content] = tabs.find(([name]) => name.toLowerCase() === get("tab")) ?? ["Overview", own.Overview];
  useDocumentTitle(`${work.title} · Candyland`);
  return (
    <>
      <Header work={work} />
      {steps}
      <Standing work={work} />
      {work.status === "running" && <Now work={work} />}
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
