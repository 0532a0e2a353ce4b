import { type Brief, CheckInput, Escalation, limits } from "@candyland/contracts";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { type JobName, mayRunCommands, wholeReportOf } from "../jobs.ts";
import type { AgentSession } from "../session.ts";

const CHECK_TOOL =
  "Run the repo's checks on your present files, in a clean checkout with the dependencies installed. Each is green, " +
  "flaky (passed on a second try), red, or red-on-base (fails without this work too).";
const ANY_COMMAND =
  " With `command`, run that there instead. Nothing that it writes is kept. A `logFile` has all of an output that was cut.";

const BRIEF_PAGE_CHARACTERS = 100_000;

/** Without this, claude replaces a result of over 25,000 tokens with an error or a file's name. */
const mayBeLong = { _meta: { "anthropic/maxResultSizeChars": 500_000 } };

const textResult = (text: string) => ({ content: [{ type: "text" as const, text }] });
const errorResult = (text: string) => ({ ...textResult(text), isError: true });
const jsonResult = (value: unknown) => textResult(JSON.stringify(value));

const Body = z.string().min(1).max(limits.messageCharacters);

const reportInputs = new Map<JobName, z.ZodObject>();

/** Advertises the job's schema but accepts any input, so that the session words and records every refusal. */
function reportInput(job: JobName): z.ZodObject {
  const known = reportInputs.get(job);
  if (known) return known;
  const { properties, required } = z.toJSONSchema(wholeReportOf(job), { io: "input", target: "draft-7" });
  const input = z.looseObject({}).meta({ properties, required });
  reportInputs.set(job, input);
  return input;
}

function pageOfBrief(brief: Brief, page: number) {
  const characters = [...JSON.stringify(brief)];
  const pages = Math.ceil(characters.length / BRIEF_PAGE_CHARACTERS);
  if (page > pages) return errorResult(`The last page is ${pages}.`);
  const text = characters.slice((page - 1) * BRIEF_PAGE_CHARACTERS, page * BRIEF_PAGE_CHARACTERS).join("");
  return textResult(pages === 1 ? text : `Page ${page} of ${pages}:\n${text}`);
}

/** The tools of `candyland-comms`, bound to one agent. */
export function registerCommsTools(server: Pick<McpServer, "registerTool">, session: AgentSession): void {
  server.registerTool(
    "brief_get",
    {
      description: "Your whole brief. A long one comes in pages.",
      inputSchema: { page: z.int().min(1).default(1) },
      ...mayBeLong,
    },
    ({ page }) => pageOfBrief(session.brief, page),
  );

  server.registerTool(
    "report",
    {
      description: "Hand in your result. If it is refused, fix what it names and call again.",
      inputSchema: reportInput(session.job),
    },
    async (report) => {
      const refusal = await session.report(report);
      return refusal ? errorResult(`Report refused.\n${refusal}`) : textResult("Report accepted. End your turn now.");
    },
  );

  const runsCommands = mayRunCommands(session.job);
  server.registerTool(
    "check",
    {
      description: CHECK_TOOL + (runsCommands ? ANY_COMMAND : ""),
      inputSchema: runsCommands ? CheckInput.shape : {},
      ...mayBeLong,
    },
    async (input: CheckInput) => {
      const refusal = session.refusalForSecrets(input);
      if (refusal) return errorResult(refusal);
      const checks = await session.check(input);
      return checks.length > 0 ? jsonResult({ checks }) : jsonResult({ checks, note: "This repo has no checks." });
    },
  );

  server.registerTool(
    "escalate",
    {
      description:
        "Ask the lead above you, if there is one, what you cannot settle. End your turn; the answer comes in feedback.",
      inputSchema: Escalation.shape,
    },
    (escalation) => {
      const refusal = session.escalate(escalation);
      return refusal
        ? errorResult(refusal)
        : textResult("End your turn now. You will be continued with the answer in feedback.");
    },
  );

  server.registerTool(
    "comms_send",
    {
      description: "Leave a fact for a teammate, now at work or still to start. Expect no answer.",
      inputSchema: {
        to: z.string().describe("A task's id, a role such as tech-lead, or an agent's id"),
        type: z.string().max(40).describe("A label, such as fact or warning"),
        body: Body,
      },
    },
    ({ to, type, body }) => {
      const directory = session.mailbox.directory();
      if (!directory.includes(to)) return errorResult(`Nobody answers to ${to}. Use one of: ${directory.join(", ")}.`);
      const refusal = session.refusalForSecrets({ type, body });
      if (refusal) return errorResult(refusal);
      session.mailbox.send(to, type, body);
      return textResult("Sent.");
    },
  );

  server.registerTool("comms_inbox", { description: "The messages for you since you last looked.", ...mayBeLong }, () =>
    jsonResult(session.mailbox.read().map(({ from, type, body }) => ({ from, type, body }))),
  );

  server.registerTool(
    "graph_read",
    {
      description:
        "The plan that you work in (a run's tasks, more of a quest's ledger, or a campaign's children), with states.",
      ...mayBeLong,
    },
    () => jsonResult(session.graph()),
  );

  server.registerTool(
    "graph_propose",
    {
      description: "Propose a change of plan to the tech lead. Go on with your own job meanwhile.",
      inputSchema: {
        mutation: z.union([Body, z.looseObject({})]).describe("What to add, drop or change, and why"),
      },
    },
    ({ mutation }) => {
      const body = typeof mutation === "string" ? mutation : JSON.stringify(mutation);
      if (body.length > limits.messageCharacters)
        return errorResult(`It is over ${limits.messageCharacters} characters.`);
      const refusal = session.refusalForSecrets({ mutation: body });
      if (refusal) return errorResult(refusal);
      session.mailbox.send("tech-lead", "proposal", body);
      return textResult("It is left for the tech lead, who sees it when next at work. The plan is unchanged for now.");
    },
  );
}
