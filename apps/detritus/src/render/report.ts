import {
  costPhrase,
  dateAndTime,
  duration,
  localBranches,
  type Report,
  type ReportItem,
  reasonText,
  reportItemNotes,
  reportSections,
  spend,
  spendBars,
} from "@candyland/contracts";
import { checkboxLine, indent, statusCheckboxes } from "./checklist/items.ts";
import { blank, field, type Line } from "./terminal/layout.ts";
import { shortLine } from "./terminal/text.ts";

const BARS = "▁▂▃▄▅▆▇█";
const NO_SPEND = "·";
const REASON_LINES = 6;

/** All that `report` shows. Its links lead to the dashboard at `sidecarUrl`. */
export function reportLines(report: Report, sidecarUrl: string): Line[] {
  const sections = reportSections.flatMap(({ name, heading }): Line[] => {
    const { total, items } = report[name];
    if (total === 0) return [];
    const more = total - items.length;
    return [
      { text: `${heading} (${total})`, tone: "strong" },
      ...items.flatMap((item) => itemLines(item, name === "needsYou" ? sidecarUrl + item.page : undefined)),
      ...(more > 0 ? [{ text: `And ${more} more; see \`detritus list --all\`.` }] : []),
      blank,
    ];
  });
  return [
    { text: `Since ${dateAndTime(report.since)}`, tone: "quiet" },
    blank,
    ...(sections.length > 0 ? sections : [{ text: "Nothing has ended, nothing runs, and nothing needs you." }, blank]),
    field("Cost", spend(report.usage)),
    ...chartLines(report),
  ];
}

function itemLines(item: ReportItem, link: string | undefined): Line[] {
  const { id, title, status, proof, prs, usage, commands } = item;
  const prefix = indent(1);
  const facts = [status, ...reportItemNotes(item), costPhrase(usage)].join(", ");
  const toCopy = [
    ...prs.map(({ url, draft, state }) => `${url} (${draft && state === "open" ? "draft" : state})`),
    ...localBranches(item).map(({ repo, name }) => `the branch ${name} in ${repo}`),
    ...commands,
    ...(link ? [link] : []),
  ];
  return [
    checkboxLine(statusCheckboxes[status], `${id} ${shortLine(title)} (${facts})`),
    ...(proof ? [{ prefix, text: proof.headline }] : []),
    ...firstLines(reasonText(item) ?? "").map((text) => ({ prefix, text })),
    ...toCopy.map((text) => ({ prefix, text, noWrap: true })),
  ];
}

/** A reason may quote a whole log. */
function firstLines(message: string): string[] {
  const lines = message.split("\n").filter((line) => line.trim() !== "");
  const shown = lines.slice(0, REASON_LINES).map((line) => shortLine(line));
  return lines.length > REASON_LINES ? [...shown, "…"] : shown;
}

function chartLines(report: Report): Line[] {
  const { bars, highest } = spendBars(report);
  if (!highest) return [];
  const drawn = bars.map(({ height }) => BARS[Math.ceil(height * BARS.length) - 1] ?? NO_SPEND);
  const interval = duration((Date.parse(report.at) - Date.parse(report.since)) / bars.length);
  return [
    field("", `${drawn.join("")} now`, { noWrap: true }),
    field("", `Each bar is ${interval}; the highest is ${highest.text}.`),
  ];
}
