import { itemOf, type Offer, routes } from "@candyland/contracts";
import { useQuery } from "@tanstack/react-query";
import { useControl } from "../api/actions.ts";
import { call } from "../api/client.ts";
import { keys } from "../api/keys.ts";
import { Alert, ErrorMessage } from "../ui/alerts.tsx";
import { ActionButton } from "../ui/forms/action-button.tsx";

/** Offers to take in what the user has committed after a checkout, without which an approval is refused. */
export function TakeIn({ offer: { id, workId } }: { offer: Offer }) {
  const action = useControl(workId);
  // No event tells of a commit in the user's checkout, so this is read again whenever the record is.
  const { data: isAhead } = useQuery({
    queryKey: keys.state("record", workId, "offers"),
    queryFn: () => call(routes.offers, { params: itemOf(workId) }),
    select: ({ items }) => items.some((offer) => offer.id === id && offer.branchesAhead.length > 0),
    refetchOnWindowFocus: true,
  });
  if (!isAhead) return null;
  return (
    <Alert tone="warning" title="You have made commits that are not in what is shown.">
      <ActionButton action={action} onClick={() => action.run({ control: "resume" })}>
        Check and review my commits
      </ActionButton>
      <ErrorMessage error={action.error} />
    </Alert>
  );
}
