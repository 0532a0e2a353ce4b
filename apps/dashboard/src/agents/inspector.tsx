import {
  type Agent,
  type AgentWithResult,
  canAttachTo,
  costPhrase,
  runtimesText,
  sentenceCase,
  tokens,
  workerText,
} from "@candyland/contracts";
import { Tabs } from "@mantine/core";
import { useTranscript } from "../api/event-log.ts";
import { useBrief, useRecord } from "../api/queries.ts";
import { useUrlState } from "../layout/url-state.ts";
import { Collapsible } from "../ui/collapsible.tsx";
import { Facts } from "../ui/facts.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Panel } from "../ui/panel.tsx";
import { StateBadge } from "../ui/state.tsx";
import { Command } from "../ui/text/command.tsx";
import { ProgramOutput } from "../ui/text/program-output.tsx";
import { outcomeOf } from "./outcome.ts";
import { type Search, Transcript } from "./transcript.tsx";

interface Props extends Search {
  id: string;
  agent: AgentWithResult;
}

export function Inspector({ id, agent, ...search }: Props) {
  const { get, set } = useUrlState();
  const transcript = useTranscript(id, agent.id);
  const isDropped = Boolean(useRecord(id).data?.transcriptsDroppedAt);
  const aside = (
    <>
      {tokens(agent.usage.tokens)} · {costPhrase(agent.usage)}
      <StateBadge state={outcomeOf(agent)} />
    </>
  );
  return (
    <Panel title={sentenceCase(agent.role)} aside={aside}>
      <Tabs
        keepMounted={false}
        value={get("show") === "brief" ? "brief" : "transcript"}
        onChange={(show) => set({ show: show ?? undefined })}
      >
        <Tabs.List>
          <Tabs.Tab value="transcript">Transcript</Tabs.Tab>
          <Tabs.Tab value="brief">Brief</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="transcript">
          <Loaded query={transcript}>
            {(log) => <Transcript log={log} worktree={agent.worktree} isLive={agent.state === "running"} {...search} />}
          </Loaded>
        </Tabs.Panel>
        <Tabs.Panel value="brief">
          <AgentBrief agent={agent} />
        </Tabs.Panel>
      </Tabs>
      {canAttachTo(agent.runtime) && !agent.worker && !isDropped && (
        <p className="row wrapping quiet attach">
          Open its conversation: <Command text={`detritus attach ${id} --agent ${agent.id}`} />
        </p>
      )}
    </Panel>
  );
}

function AgentBrief({ agent }: { agent: Agent }) {
  return (
    <Loaded query={useBrief(agent.id)}>
      {(brief) => (
        <>
          <Facts
            of={{
              Job: `${sentenceCase(brief.job)}, attempt ${brief.attempt}`,
              Instruction: brief.instruction,
              Feedback: brief.feedback,
              Doctrine: brief.doctrine.join(", "),
              Runtime: runtimesText([agent]),
              Worker: agent.worker && workerText(agent.worker),
              "Moved from": runtimesText(agent.earlierRuntimes),
            }}
          />
          <div className="padded">
            <Collapsible summary="The whole brief">
              <ProgramOutput text={JSON.stringify(brief, null, 2)} />
            </Collapsible>
          </div>
        </>
      )}
    </Loaded>
  );
}
