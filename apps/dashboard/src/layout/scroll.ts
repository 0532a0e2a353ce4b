import { useLayoutEffect, useRef } from "react";
import { NavigationType, useLocation, useNavigationType } from "react-router";

/** A link opens its page at the top. Going back keeps the browser's position, and so does a change of selection. */
export function useScrollReset(): void {
  const { key } = useLocation();
  const followedLink = useNavigationType() === NavigationType.Push;
  useLayoutEffect(() => {
    if (key && followedLink) scrollTo(0, 0);
  }, [key, followedLink]);
}

/** A tab goes when the work's status changes, as after a decision at the foot of a diff. The top of the page says why. */
export function useScrollResetWhenTabGoes(shown: string, tabs: string[]): void {
  const lastShown = useRef(shown);
  useLayoutEffect(() => {
    if (!tabs.includes(lastShown.current)) scrollTo(0, 0);
    lastShown.current = shown;
  });
}
