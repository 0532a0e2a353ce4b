import { ANSWER_FORMAT } from "./answer.ts";
import type { Outcome, Queue, Request, Section } from "./queue.ts";
import { UsageError } from "./usage-error.ts";

/** The shell tools of models cut longer output at about 30,000 characters. */
const PAGE_CHARACTERS = 27_000;
const WORTH_SKIPPING = 60;

export interface View {
  page: number;
  /** The agent's whole conversation up to this request. */
  all: boolean;
  /** Without the long sections that an earlier, answered request held word for word. */
  short: boolean;
}

/** One page of a request, and what to do next. `relay` is the command that reaches this trial. */
export function display(queue: Queue, request: Request, { page, all, short }: View, relay: string): string {
  const { number, sessionId } = request;
  const earlier = all || short ? queue.all().filter((other) => other.number < number) : [];
  const answered = earlier.filter((other) => queue.outcomeOf(other.number)?.kind === "answered");
  const shown = [...(all ? answered.filter((other) => other.sessionId === sessionId) : []), request];
  const texts = shown.map((each) => {
    const before = short ? answered.filter((other) => other.number < each.number) : [];
    return textOf(each, queue.outcomeOf(each.number), before);
  });
  const pages = paginate(texts.join("\n\n"));
  if (page > pages.length) throw new UsageError(`Request ${number} has ${pages.length} page(s).`);

  const flags = `${all ? " --all" : ""}${short ? " --short" : ""}`;
  const ending =
    page < pages.length
      ? `===== Page ${page} of ${pages.length}. Read on: ${relay} show ${number}${flags} --page ${page + 1}`
      : nextSteps(queue, request, relay);
  return `${pages[page - 1]}\n\n${ending}`;
}

function textOf({ number, agent, sections }: Request, outcome: Outcome | undefined, before: Request[]): string {
  const sectionText = ({ title, text }: Section) => {
    const holder = before.find((other) => other.sections.some((section) => section.text === text));
    return holder && text.length > WORTH_SKIPPING
      ? `----- ${title}: as in request ${holder.number}`
      : `----- ${title}\n${text}`;
  };
  const answer = outcome?.kind === "answered" ? [`----- answer\n${JSON.stringify(outcome.answer)}`] : [];
  return [`===== Request ${number} from ${agent}`, ...sections.map(sectionText), ...answer].join("\n");
}

function nextSteps(queue: Queue, { number, sections }: Request, relay: string): string {
  const outcome = queue.outcomeOf(number);
  const isFirst = sections.some(({ title }) => title.startsWith("tool "));
  const others = queue.waiting().filter((other) => other.number !== number);
  return [
    outcome
      ? `===== Request ${number} was ${outcome.kind}.`
      : `===== Answer on stdin or from a file: ${relay} answer ${number} [FILE]`,
    ...(isFirst && !outcome ? [ANSWER_FORMAT] : []),
    ...others.map((other) => `Also waiting: request ${other.number} from ${other.agent}`),
  ].join("\n");
}

/** Breaks at the end of a line, unless that would leave half a page empty. */
function paginate(text: string): string[] {
  const pages: string[] = [];
  let rest = text;
  while (rest.length > PAGE_CHARACTERS) {
    const lineEnd = rest.lastIndexOf("\n", PAGE_CHARACTERS);
    const splitsCharacter = /[\udc00-\udfff]/.test(rest.charAt(PAGE_CHARACTERS));
    const end = lineEnd > PAGE_CHARACTERS / 2 ? lineEnd : PAGE_CHARACTERS - Number(splitsCharacter);
    pages.push(rest.slice(0, end));
    rest = rest.slice(end).replace(/^\n/, "");
  }
  return [...pages, rest];
}
