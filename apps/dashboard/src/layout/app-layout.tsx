import { Outlet, useMatch } from "react-router";
import { isSignedOut } from "../api/client.ts";
import { useLive } from "../api/live.ts";
import { useSystem } from "../api/queries.ts";
import { Alert } from "../ui/alerts.tsx";
import logo from "./logo.svg";
import { useScrollReset } from "./scroll.ts";
import { Sidebar } from "./sidebar.tsx";

export function AppLayout() {
  const isList = useMatch("/work") !== null;
  const connection = useLive({ output: !isList });
  const system = useSystem();
  useScrollReset();
  if (isSignedOut(system.error)) return <SignIn />;

  return (
    <div className="app-layout">
      <a className="skip-link" href="#main">
        Skip to the content
      </a>
      <Sidebar connection={connection} diagnoses={system.data?.diagnoses ?? []} isList={isList} />
      <main id="main">
        {connection === "lost" && (
          <Alert tone="warning" title="The connection to the sidecar is lost">
            This page catches up by itself once it is back. If it is down, start it with <code>detritus up</code>.
          </Alert>
        )}
        <Outlet />
      </main>
    </div>
  );
}

function SignIn() {
  return (
    <main className="sign-in">
      <img src={logo} alt="" width={40} height={40} />
      <h1>Sign in from your terminal</h1>
      <p className="quiet">
        Candyland lets in only you. This command opens a one-time link that signs this browser in.
      </p>
      <pre className="output">detritus open</pre>
      <p className="quiet">
        For another browser, <code>detritus open --print</code> prints the link.
      </p>
    </main>
  );
}
