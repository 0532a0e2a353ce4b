import { creditsText, type RuntimeAndModel } from "@candyland/contracts";
import { inline } from "../../../text/markdown.ts";
import type { Context } from "../../context.ts";

/** A model's full name may hold a cloud account, a private provider or a path on the user's machine. */
const withShortModel = ({ runtime, model }: RuntimeAndModel): RuntimeAndModel => ({
  runtime,
  model: model?.replace(/^.*[/\\]/, "") ?? null,
});

/** Who built and who reviewed all that this repo's pull request holds. */
export function creditsLine({ store }: Context, repo: string): string {
  const { builtBy, reviewedBy } = store.credits(repo);
  return inline(creditsText({ builtBy: builtBy.map(withShortModel), reviewedBy: reviewedBy.map(withShortModel) }));
}
