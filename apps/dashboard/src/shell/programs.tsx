import type { Diagnosis } from "@candyland/contracts";
import { Popover } from "@mantine/core";
import { StateIcon } from "../kit/state.tsx";

/** The state of claude, git and gh. Each opens what was found, and the remedy if it needs one. */
export function Programs({ diagnoses }: { diagnoses: Diagnosis[] }) {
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
