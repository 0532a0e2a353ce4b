/** Why something that the user has just asked for did not happen. */
export function Fault({ error }: { error: Error | null }) {
  if (!error) return null;
  return (
    <span role="alert" className="toned" data-tone="bad">
      {error.message}
    </span>
  );
}
