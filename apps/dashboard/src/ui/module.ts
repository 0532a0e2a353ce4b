import { useQuery } from "@tanstack/react-query";
import { keys } from "../api/keys.ts";

/**
 * Loads a large part of the app when a page first needs it. `Suspense` would hold the result back for 300 ms.
 * Loading fails once an update has replaced the part's file.
 */
export const useModule = <Module>(name: string, load: () => Promise<Module>) =>
  useQuery({
    queryKey: keys.fixed("module", name),
    queryFn: () =>
      load().catch((cause) => {
        throw new Error(`The ${name} could not be loaded. Reload the page.`, { cause });
      }),
    staleTime: "static",
    gcTime: Infinity,
  });
