import { readFileSync } from "node:fs";
import { limits } from "@candyland/contracts";
import { expect, test } from "vitest";
import { eventsOf, greet, usesOf } from "../../flows/agents/scenario.ts";
import { createWorld } from "../../support/world.ts";

const MB = 1024 ** 2;
const peakBytes = (pid) => Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]) * 1024;

test("a 70 MB line and a long event are cut with a mark, a split character is whole, and the run finishes", async () => {
  const steps = [
    { waitFor: "measured" },
    { raw: "long-line", bytes: 70 * MB },
    { raw: "long-line", bytes: MB },
    { raw: "split-character", text: "naïve 🍬" },
    { raw: "line", text: "not JSON" },
    greet,
  ];
  const world = await createWorld({ scenario: [{ job: "build", steps }] });
  await world.repo();
  const { id } = await world.launch({ noPlan: true });
  await world.waitForAgent({ waitingFor: "measured" });
  const { pid } = world.sidecar.endpoint;
  const peakBefore = peakBytes(pid);
  world.release("measured");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });

  // Holding the line takes twice its size, as bytes and as text. Uncollected chunks account for what is allowed here.
  expect(peakBytes(pid) - peakBefore).toBeLessThan(120 * MB);
  const [line, event, ...rest] = (await eventsOf(world, id, "agent.text")).map(({ text }) => text);
  expect(line).toMatch(/^.{1000,2000}\n\[… a line of 734\d{5} bytes was cut here …\]$/);
  expect(event).toContain(`[… ${MB - limits.eventTextCharacters} characters cut …]`);
  expect(rest.slice(0, 2)).toEqual(["naïve 🍬", "not JSON"]);
});

test("a report or a message over its limit is refused, and a 300 KB plan reaches its coder whole", async () => {
  const instruction = "Step. ".repeat(50_000).trim();
  const planned = (instruction) => ({
    report: { summary: "One task.", tasks: [{ id: "a", title: "A", instruction, files: [], deps: [] }] },
  });
  const message = { to: "coder", type: "note", body: "x".repeat(limits.messageCharacters + 1) };
  const world = await createWorld({
    scenario: [
      { job: "plan", steps: [planned("x".repeat(MB)), planned(instruction)] },
      { job: "build", steps: [{ call: "comms_send", with: message }, greet] },
    ],
  });
  await world.repo();

  expect(await world.run()).toMatchObject({ status: "done" });

  const [lead, coder] = world.agents();
  expect(usesOf(coder, "comms_send")[0].isError).toBe(true);
  expect(usesOf(lead, "report")[0].text).toContain("over the limit of 1 MB");
  expect(coder.brief.task.instruction === instruction).toBe(true);
});
