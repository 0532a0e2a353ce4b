import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { openLibrary } from "./index.ts";
import { sectionsOf } from "./sections.ts";

const library = openLibrary([fileURLToPath(new URL("../doctrine", import.meta.url))]);
const names = library.list().map(({ name }) => name);

describe.each(library.list())("$name", (doc) => {
  it("has a description of one short line", () => {
    expect(doc.description).toMatch(/^.{20,140}$/);
  });

  it("is small enough for every agent to read", () => {
    expect(Buffer.byteLength(doc.body)).toBeLessThan(6_000);
  });

  it("names only documents that exist", () => {
    const mentioned = doc.body.match(/(?<![\w/])(?:core|roles|flows)\/[\w/-]+/g) ?? [];
    expect([...doc.related, ...mentioned].filter((name) => !names.includes(name))).toEqual([]);
  });

  it("can be fetched by its last segment", () => {
    expect(library.get(doc.name.split("/").at(-1))).toEqual(doc);
  });

  it("keeps the sidecar's tools in one section, so that the rest holds without a sidecar", () => {
    const mechanics = sectionsOf(doc).find(({ heading }) => heading === "In Candyland");
    const rest = doc.body.replace(mechanics?.text ?? "", "");
    expect(rest).not.toMatch(/`(report|check|escalate|brief_get|comms_\w+|graph_\w+)\b/);
  });
});

describe("searching the doctrine", () => {
  it.each([
    ["How do I resolve a merge conflict?", "roles/debugger"],
    ["the commit hook rejects my change", "roles/debugger"],
    ["When is the work done?", "core/completion"],
    ["How big should a task be?", "roles/tech-lead"],
    ["Is this a blocker or a note?", "core/review-rigor"],
    ["How do I dispute a finding?", "core/coder"],
    ["Who decides what the user meant?", "core/coordination"],
    ["What tests does a bug fix need?", "core/build"],
    ["How do I verify a claim?", "core/truthseeker"],
    ["When should a loop stop or change strategy?", "core/loop"],
    ["Is it safe to remove this dead code?", "core/maintenance"],
    ["Can these items run in parallel?", "core/todo-audit"],
    ["How do I write acceptance criteria?", "core/planning"],
    ["turn a vague idea into a brief", "core/dream"],
    ["Is this commitment partial or missed?", "core/intent-review"],
    ["Which surfaces does this goal need?", "roles/researcher"],
    ["Where should a human reviewer look?", "roles/review-router"],
    ["Which autonomy level should I launch with?", "core/launch"],
    ["What do I do about uncommitted changes in the checkout?", "core/conversation"],
    ["address the review comments on my pull request", "flows/github/gh"],
    ["How do I fix a flaky test?", "flows/guides/testing"],
    ["review my branch before opening a PR", "flows/github/gh-self-review"],
  ])("answers %j from %s within three hits", (question, name) => {
    const best = library.search(question).slice(0, 3);
    expect(best.map((hit) => hit.name)).toContain(name);
  });
});
