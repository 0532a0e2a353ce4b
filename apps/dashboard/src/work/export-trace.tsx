import { itemOf, routes } from "@candyland/contracts";
import { UnstyledButton } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { send } from "../api/client.ts";
import { ErrorMessage } from "../ui/alerts.tsx";

/** Long enough for the browser to have begun saving. */
const KEEP_FILE_MS = 60_000;

/** A plain link would not carry the session, so the page fetches the trace and hands it to the browser. */
async function saveTrace(id: string): Promise<void> {
  const response = await send(routes.trace, { params: itemOf(id) });
  const link = document.createElement("a");
  link.download = /filename="(.+)"/.exec(response.headers.get("content-disposition") ?? "")?.[1] ?? id;
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_FILE_MS);
}

export function ExportTrace({ id }: { id: string }) {
  const { mutate, isPending, error } = useMutation({ mutationFn: saveTrace });
  return (
    <>
      <UnstyledButton className="row chip aside" disabled={isPending} onClick={() => mutate(id)}>
        <Download size={13} />
        Export trace
      </UnstyledButton>
      <ErrorMessage error={error} />
    </>
  );
}
