import type { Needs } from "../dependencies.ts";
import { betweenCollections } from "../gc/gc.ts";
import type { Handlers } from "../handlers.ts";
import type { RepoNeeds } from "../open-repos.ts";
import { findItem } from "../queries/collections.ts";
import { attach } from "./attach.ts";
import { checkOut } from "./checkout.ts";

/** The routes by which a person takes work over. */
export function takeoverHandlers(deps: RepoNeeds & Needs<"supervisor" | "runtimes">) {
  return {
    // It makes objects that no ref reaches at first, also for ended work.
    checkout: (_input, item) => betweenCollections(() => checkOut(deps, findItem(deps.store, item))),
    attach: (input, item) => attach(deps, findItem(deps.store, item), input),
  } satisfies Partial<Handlers>;
}
