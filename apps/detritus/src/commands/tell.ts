import { itemOf, routes, TellInput, type WorkRecord } from "@candyland/contracts";
import { Command } from "commander";
import { examples } from "../cli/help.ts";
import { checkInput, idArgument } from "../cli/input.ts";
import { type OutputFormat, show } from "../cli/output.ts";
import { newStatus } from "../render/status/outcome.ts";
import { field, type Line } from "../render/terminal/layout.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { homeOf } from "../sidecar/home.ts";
import { fetchWork } from "../sidecar/work.ts";

export const command = new Command("tell")
  .summary("give work a hint, or change your mind")
  .description(
    "Say something to work that has not ended. Its agents, and its children's, get it at their next turn, and the " +
      "review judges against it. Work that is already reviewed is reviewed again.",
  )
  .addArgument(idArgument())
  .argument("<text...>", "what to say; it wins over earlier words that it contradicts")
  .option("--json", "print the record as JSON")
  .addHelpText("after", examples('tell r-4k7 "Use the retry helper in lib/http"', 'tell q-9x2 "Leave the docs alone"'))
  .action(async (id: string, words: string[], options: OutputFormat) => {
    const home = homeOf();
    const input = checkInput(TellInput, { text: words.join(" "), env: home.env }, { text: "the text" });
    const sidecar = await ensureUp(home);
    const before = await fetchWork(sidecar, id);
    const work = await call(sidecar, routes.tell, { params: itemOf(id), input });
    show(work, () => newStatus(work, before).toSpliced(1, 0, whenHeard(before)), options);
  });

function whenHeard({ status }: WorkRecord): Line {
  if (status === "needs-approval") return field("Told", "It is reviewed against your words, and offered again.");
  const isHeld = ["created", "paused", "blocked"].includes(status);
  return field(
    "Told",
    isHeld ? "Its agents get your words once it goes on." : "Its agents get your words at their next turn.",
  );
}
