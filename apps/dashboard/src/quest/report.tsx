import { routes } from "@candyland/contracts";
import { Button, CopyButton } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { call } from "../api/client.ts";
import { keys } from "../api/keys.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Panel } from "../ui/panel.tsx";
import { Markdown } from "../ui/text/markdown.tsx";

/** The report that `status --markdown` prints. It is all that a quest at L1 delivers. */
export function QuestReport({ id }: { id: string }) {
  const query = useQuery({
    queryKey: keys.state("quest-report", id),
    queryFn: () => call(routes.questReport, { params: { id } }),
  });
  return (
    <Loaded query={query}>
      {({ markdown }) => (
        <Panel
          title="Report"
          aside={
            <CopyButton value={markdown}>
              {({ copy, copied }) => <Button onClick={copy}>{copied ? "Copied" : "Copy as Markdown"}</Button>}
            </CopyButton>
          }
        >
          <Markdown text={markdown} />
        </Panel>
      )}
    </Loaded>
  );
}
