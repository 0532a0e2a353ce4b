import type { Diagnosis, Tone } from "@candyland/contracts";
import { ActionIcon, Burger, Popover, useComputedColorScheme, useMantineColorScheme } from "@mantine/core";
import { Moon, Server, Sun } from "lucide-react";
import { useState } from "react";
import { Link, NavLink } from "react-router";
import type { Connection } from "../api/live.ts";
import { useWorkers } from "../api/queries.ts";
import { listViews, useListView } from "../list/views.ts";
import { StateIcon } from "../ui/state.tsx";
import logo from "./logo.svg";
import { useUrlState } from "./url-state.ts";

const connections: Record<Connection, { label: string; tone: Tone }> = {
  connecting: { label: "Connecting", tone: "quiet" },
  live: { label: "Live", tone: "good" },
  lost: { label: "Reconnecting", tone: "warning" },
};

interface SidebarProps {
  connection: Connection;
  diagnoses: Diagnosis[];
  isList: boolean;
}

export function Sidebar({ connection, diagnoses, isList }: SidebarProps) {
  const { linkTo } = useUrlState();
  const current = useListView();
  const { label, tone } = connections[connection];
  const [isOpen, setOpen] = useState(false);
  const hasTemporal = Boolean(useWorkers({ isWatched: false }).data?.server);
  return (
    <header className="sidebar" data-open={isOpen}>
      <div className="brand">
        <img src={logo} alt="" width={20} height={20} />
        <b>Candyland</b>
        <span role="status" aria-label="Connection" className="connection">
          <span className="dot" data-tone={tone} />
          {label}
        </span>
        <SchemeSwitch />
        <Burger
          className="phone-only"
          size="sm"
          opened={isOpen}
          aria-label="Menu"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
      </div>
      <nav aria-label="Work">
        {Object.entries(Object.groupBy(listViews, ({ section }) => section)).map(([section, members]) => (
          <div key={section} className="nav-section">
            <span className="nav-heading">{section}</span>
            {members.map(({ view, title, icon: Icon }) => (
              <Link
                key={view}
                to={linkTo("/work", { view })}
                aria-current={isList && view === current.view && "page"}
                onClick={() => setOpen(false)}
              >
                <Icon size={15} />
                {title}
              </Link>
            ))}
          </div>
        ))}
        {hasTemporal && (
          <div className="nav-section">
            <span className="nav-heading">Machines</span>
            <NavLink to={linkTo("/workers")} onClick={() => setOpen(false)}>
              <Server size={15} />
              Workers
            </NavLink>
          </div>
        )}
      </nav>
      <Diagnoses diagnoses={diagnoses} />
    </header>
  );
}

function SchemeSwitch() {
  const { setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const other = useComputedColorScheme() === "dark" ? "light" : "dark";
  return (
    <ActionIcon variant="subtle" color="gray" aria-label={`Switch to ${other}`} onClick={() => setColorScheme(other)}>
      {other === "dark" ? <Moon size={15} /> : <Sun size={15} />}
    </ActionIcon>
  );
}

/** The state of the runtimes, git and gh. Each opens what was found, and the remedy if it needs one. */
function Diagnoses({ diagnoses }: { diagnoses: Diagnosis[] }) {
  return (
    <ul className="programs" aria-label="Programs">
      {diagnoses.map(({ name, state, detail, remedy }) => (
        <li key={name}>
          <Popover width={280} position="top-start" shadow="md">
            <Popover.Target>
              <button type="button" className="row">
                <StateIcon state={state} />
                {name}
              </button>
            </Popover.Target>
            <Popover.Dropdown>
              <p className="prose">{detail}</p>
              {remedy && <p className="prose quiet">{remedy}</p>}
            </Popover.Dropdown>
          </Popover>
        </li>
      ))}
    </ul>
  );
}
