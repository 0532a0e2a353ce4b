import { useLayoutEffect } from "react";
import { NavigationType, useLocation, useNavigationType } from "react-router";

/** A link opens its page at the top. Going back keeps the browser's position, and so does a change of selection. */
export function useScrollReset(): void {
  const { key } = useLocation();
  const followedLink = useNavigationType() === NavigationType.Push;
  useLayoutEffect(() => {
    if (key && followedLink) scrollTo(0, 0);
  }, [key, followedLink]);
}
