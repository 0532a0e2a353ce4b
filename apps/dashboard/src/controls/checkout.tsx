import { itemOf, routes, type WorkRecord, whatCommitsDo, whyNoCheckout } from "@candyland/contracts";
import { useState } from "react";
import { useAction } from "../api/actions.ts";
import { call } from "../api/client.ts";
import { ErrorMessage } from "../ui/alerts.tsx";
import { ActionButton } from "../ui/forms/action-button.tsx";
import { Dialog } from "../ui/forms/dialog.tsx";

/** Puts the work on local branches, and names them. */
export function Checkout({ work }: { work: WorkRecord }) {
  const action = useAction(work.id, () => call(routes.checkout, { params: itemOf(work.id) }));
  const [result, setResult] = useState<WorkRecord>();
  const pathOf = (repo: string) => work.repos.find(({ name }) => name === repo)?.path ?? repo;
  return (
    <>
      <ErrorMessage error={action.error} />
      {whyNoCheckout(work) === undefined && (
        <ActionButton action={action} onClick={() => action.run(undefined, setResult)}>
          Check out
        </ActionButton>
      )}
      <Dialog isOpen={result !== undefined} title="Local branches" onClose={() => setResult(undefined)}>
        <div className="stack">
          <p className="quiet">The work is on these branches. Your files and your current branch are as they were.</p>
          {result?.branches.map(({ repo, name }) => (
            <p key={`${repo} ${name}`} className="prose">
              <code>{name}</code> in {pathOf(repo)}
            </p>
          ))}
          {result?.notices.map((notice) => (
            <p key={notice} className="quiet prose">
              {notice}
            </p>
          ))}
          <p className="prose">{whatCommitsDo(work)}</p>
        </div>
      </Dialog>
    </>
  );
}
