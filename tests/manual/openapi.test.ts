import { routes } from "@candyland/contracts";
import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { PROMPT, provedFiles, provedScenario } from "../e2e/dashboard/proved-work.ts";
import { briefs, builds, child, commitment, decomposes, judges, satisfied } from "../flows/campaigns/scenario.ts";
import { builds as buildsFinding, discovers, finding, steers } from "../flows/quests/scenario.ts";
import { createWorld } from "../support/in-process-world.ts";
import { textOf } from "./pages.ts";

const readDocument = () => JSON.parse(textOf("docs/reference/openapi.json"));

test("the document is valid OpenAPI 3.1", async () => {
  const validator = new Validator();
  expect(await validator.validate(readDocument())).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
});

/** A client that knows only the document, and holds each request and answer to it. */
function clientOf(sidecar) {
  const { paths, components } = readDocument();
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const faultsOf = (schema, value) => (ajv.validate({ ...schema, components }, value) ? [] : ajv.errors);
  const schemaOf = ({ content }) => content["application/json"].schema;
  const operations = Object.entries(paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => ({ path, method: method.toUpperCase(), ...operation })),
  );
  const called = new Set();

  async function call(id, { body, refusal, ...values } = {}) {
    const { path, method, parameters, requestBody, responses } = operations.find((each) => each.operationId === id);
    const url = new URL(
      path.replace(/\{(\w+)\}/g, (_, name) => values[name]),
      sidecar.endpoint.url,
    );
    for (const [name, value] of Object.entries(values)) {
      const parameter = parameters.find((each) => each.name === name);
      expect(faultsOf(parameter.schema, value), `${id}: ${name}`).toEqual([]);
      if (parameter.in === "query") url.searchParams.set(name, value);
    }
    if (body) expect(faultsOf(schemaOf(requestBody), body).length > 0, `${id}: its body is bad`).toBe(refusal === 400);

    const answer = await sidecar.request(method, url.pathname + url.search, body);
    expect(answer.status, `${id}: ${JSON.stringify(answer.body)}`).toBe(refusal ?? Number(Object.keys(responses)[0]));
    const response = responses[answer.status] ?? components.responses.Error;
    if ("application/json" in response.content) expect(faultsOf(schemaOf(response), answer.body), id).toEqual([]);
    called.add(id.split(".").at(-1));
    return answer.body;
  }
  return { call, called };
}

test("every route of a real sidecar answers as the document says", async () => {
  const world = await createWorld({
    github: true,
    scenario: [
      briefs([commitment("a"), commitment("q")]),
      decomposes([child("a"), child("q", { kind: "quest" })]),
      builds("a"),
      discovers(1, finding("q")),
      steers(),
      buildsFinding("q"),
      judges([satisfied("a"), satisfied("q")]),
      { job: "build", steps: [{ fault: "crash" }] },
    ],
  });
  const folders = [(await world.repo()).path];
  await world.sidecar.start();
  const { call, called } = clientOf(world.sidecar);
  const firstOf = async (id, values) => {
    const { items } = await call(id, values);
    expect(items, id).not.toEqual([]);
    return items[0];
  };

  const campaign = { body: { input: "I want some files", autonomyLevel: "L3", folders } };
  await call("previewCampaign", campaign);
  const { id } = await call("createCampaign", campaign);
  await call("campaigns.control", { id, control: "begin" });
  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });

  const { verdicts } = await call("campaigns.record", { id });
  const { repo, commit, file, line } = verdicts[0].evidence[0];
  await call("campaigns.source", { id, repo, commit, file, line });
  await firstOf("campaigns.events", { id, output: true, limit: 1000 });
  await firstOf("campaigns.diff", { id });
  await call("campaigns.offers", { id });
  await call("campaigns.trace", { id, payloads: false });
  await call("campaigns.follow", { id, body: { off: true } });
  await call("brief", { id: (await firstOf("campaigns.agents", { id })).id });
  await firstOf("runs.checks", { id: (await firstOf("campaignRuns", { id })).id });
  const quest = { id: (await firstOf("campaignQuests", { id })).id };
  for (const list of ["findings", "questRuns"]) await firstOf(list, quest);
  await call("questReport", quest);
  await firstOf("work.list", { status: "done", from: "2020-01-01" });
  for (const list of ["tasks", "takeNotices"]) await firstOf(list);

  const env = { CANDYLAND_AGENT_ATTEMPTS: "1" };
  const run = { body: { prompt: "Fail", noPlan: true, attended: true, folders, env } };
  await call("previewRun", run);
  const failing = { id: (await call("createRun", run)).id };
  await call("runs.control", { ...failing, control: "begin" });
  await world.sidecar.waitForStatus(failing.id, "needs-decision");
  expect((await call("runs.record", failing)).checkpoints).toHaveLength(1);
  await call("decide", { ...failing, body: { action: "abort" } });
  await call("runs.tell", { ...failing, body: { text: "Try another way" } });
  await call("runs.checkout", failing);
  await call("runs.attach", { ...failing, body: {} });
  await call("runs.control", { ...failing, control: "stop" });
  const retried = { id: (await call("runs.retry", { ...failing, body: { env } })).id };
  await world.sidecar.waitForStatus(retried.id, "needs-decision");

  world.setScenario(provedScenario);
  const shop = await world.repo({ name: "shop", files: provedFiles });
  const proved = { id: (await world.run({ prompt: PROMPT, folders: [shop.path] })).id };
  const { items: proofs } = await call("runs.proofs", proved);
  const [picture] = proofs.flatMap(({ runs }) => runs.flatMap(({ pictures }) => pictures));
  await call("runs.picture", { ...proved, picture: picture.id });
  await call("runs.verify", { ...proved, body: {} });
  await call("verifyPr", { body: { pr: 1, folders: [shop.path] } });
  await call("init", { body: { folder: shop.path } });

  for (const name of ["previewQuest", "createQuest"]) await call(name, { body: { objective: "Tidy up", folders } });
  for (const name of ["health", "system", "workers", "report", "gc", "signInLink"]) await call(name);
  await call("createRun", { body: { prompt: "No repo", folders: [] }, refusal: 400 });
  await call("work.record", { id: "r-none", refusal: 404 });
  await call("work.control", { id, control: "pause", refusal: 409 });
  await call("shutdown", { body: { force: true } });

  expect([...called].sort()).toEqual(Object.keys(routes).sort());
});
