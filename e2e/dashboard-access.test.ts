import { once } from "node:events";
import { expect, test } from "vitest";
import WebSocket from "ws";
import { briefs, builds, campaign, child, commitment, decomposes, judges, satisfied } from "./campaigns/scenario.ts";
import { createWorld } from "./support/world.ts";

const visit = (url) => fetch(url, { redirect: "manual" });

/** Signs in as a browser would, and gives what it could then send. */
async function signIn(sidecar) {
  const { url } = await sidecar.post("/api/sign-in-link");
  const [cookie] = (await visit(url)).headers.get("set-cookie").split(";");
  return {
    cookie,
    request: (method, path, body?) => sidecar.request(method, path, body, { authorization: "", cookie }),
  };
}

test("a link signs in once, and leads to its page with the code gone", async () => {
  const { sidecar } = await createWorld();
  await sidecar.start();
  const { url } = await sidecar.post("/api/sign-in-link", { path: "/work?status=blocked" });

  const [first, second] = [await visit(url), await visit(url)];

  expect(first.headers.get("set-cookie")).toMatch(/Path=\/api;.*HttpOnly; SameSite=Strict/);
  expect(first.headers.get("set-cookie") + url).not.toContain(sidecar.endpoint.token);
  expect(second.headers.get("set-cookie")).toBeNull();
  for (const { headers } of [first, second]) expect(headers.get("location")).toBe("/work?status=blocked");
  expect((await sidecar.request("POST", "/api/sign-in-link", { path: "//elsewhere.invalid/work" })).status).toBe(400);
  expect((await visit(sidecar.endpoint.url)).headers.get("location")).toBe("/work");
});

test("the cookie reads and controls, across a restart, and can do nothing else", async () => {
  const world = await createWorld();
  const { sidecar } = world;
  const input = { prompt: "Greet", folders: [(await world.repo()).path] };
  await sidecar.start();
  const { id } = await sidecar.post("/api/runs", input);
  const { cookie, request } = await signIn(sidecar);
  const { port } = new URL(sidecar.endpoint.url);
  await sidecar.restart({ args: ["--port", port] });

  expect((await request("GET", `/api/runs/${id}`)).body.status).toBe("created");
  const socket = new WebSocket(`ws://127.0.0.1:${port}/api/live?after=0`, { headers: { cookie } });
  expect(JSON.parse((await once(socket, "message"))[0]).events[0].kind).toBe("work.created");
  socket.close();
  for (const path of ["runs", "runs/preview", "quests", "campaigns", "sign-in-link", "gc", "shutdown"]) {
    expect((await request("POST", `/api/${path}`, input)).body.error.code, path).toBe("needs-token");
  }
  expect((await request("POST", `/api/runs/${id}/begin`, { env: { PATH: "/tmp" } })).status).toBe(403);
  const as = async (headers) => (await sidecar.request("POST", `/api/runs/${id}/stop`, {}, headers)).status;
  expect(await as({ authorization: "", cookie, origin: "http://127.0.0.1:1" })).toBe(403);
  expect(await as({ authorization: "", cookie: cookie.replace("=1", "=2") })).toBe(401);
  expect(await as({ authorization: `Bearer ${cookie.split("=")[1]}` })).toBe(401);
  expect((await request("POST", `/api/runs/${id}/stop`)).body.status).toBe("stopped");
});

test("briefs, checks and cited lines can be read, and no commit but the work's own", async () => {
  const world = await createWorld({
    scenario: [briefs([commitment("a")]), decomposes([child("a")]), builds("a"), judges([satisfied("a")])],
  });
  const { sidecar } = world;
  await world.repo();
  const { id, verdicts, children } = await campaign(world);
  const run = `/api/runs/${children[0].work.id}`;

  const coder = (await sidecar.get(`${run}/agents`)).items.find(({ job }) => job === "build");
  const { brief } = await world.waitForAgent({ job: "build" });
  expect(await sidecar.get(`/api/agents/${coder.id}/brief`)).toEqual(brief);
  expect((await sidecar.request("GET", "/api/agents/nobody/brief")).status).toBe(404);
  expect((await sidecar.get(`${run}/checks`)).items).toMatchObject([
    { command: "test ! -e broken", status: "green", taskId: "main", onBase: false },
  ]);

  const [citation] = verdicts[0].evidence;
  const source = (more) =>
    sidecar.request("GET", `/api/campaigns/${id}/source?${new URLSearchParams({ ...citation, ...more })}`);
  expect((await source({})).body.lines).toEqual([{ number: 1, text: "a", cited: true }]);
  for (const wrong of [{ commit: `campaign/${id}` }, { repo: "other" }, { file: "../a.txt" }]) {
    expect((await source(wrong)).status).toBe(404);
  }
});
