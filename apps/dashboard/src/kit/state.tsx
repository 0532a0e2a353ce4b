import { lookOf } from "./states.ts";
import { inWords } from "./wording.ts";

export function StateIcon({ state }: { state: string }) {
  const { tone, icon: Icon } = lookOf(state);
  return <Icon size={15} className="state-icon" data-tone={tone} role="img" aria-label={inWords(state)} />;
}

export function StateBadge({ state }: { state: string }) {
  const { tone, icon: Icon } = lookOf(state);
  return (
    <span className="badge" data-tone={tone}>
      <Icon size={13} />
      {inWords(state)}
    </span>
  );
}
