import { Outlet, useMatch } from "react-router";
import { isSignedOut } from "../api/client.ts";
import { useLive } from "../api/live.ts";
import { useSystem } from "../api/queries.ts";
import { Notice } from "../kit/notice.tsx";
import { Sidebar } from "./sidebar.tsx";
import { SignIn } from "./sign-in.tsx";

export function Shell() {
  const isList = useMatch("/work") !== null;
  const connection = useLive({ output: !isList });
  const system = useSystem();
  if (isSignedOut(system.error)) return <SignIn />;

  return (
    <div className="shell">
      <a className="skip-link" href="#main">
        Skip to the content
      </a>
      <Sidebar connection={connection} diagnoses={system.data?.diagnoses ?? []} isList={isList} />
      <main id="main">
        {connection === "lost" && (
          <Notice tone="warning" title="The connection to the sidecar is lost">
            This page catches up by itself once it is back. If it is down, start it with <code>detritus up</code>.
          </Notice>
        )}
        <Outlet />
      </main>
    </div>
  );
}
