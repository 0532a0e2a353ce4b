import { once } from "node:events";
import { createServer } from "node:http";
import { expect, test } from "vitest";
import WebSocket from "ws";
import {
  briefs,
  builds,
  campaign,
  child,
  commitment,
  decomposes,
  judges,
  satisfied,
} from "../../flows/campaigns/scenario.ts";
import { createWorld } from "../../support/world.ts";

const sessionIn = async (response) => /<meta name="session" content="(.+?)">/.exec(await response.text())?.[1];

/** Signs in as a browser would, and gives what it could then send. */
async function signIn(sidecar) {
  const session = await sessionIn(await fetch((await sidecar.post("/api/sign-in-link")).url));
  return {
    session,
    request: (method, path, body?) => sidecar.request(method, path, body, { authorization: `Bearer ${session}` }),
  };
}

test("a link signs in once, and sets no cookie", async () => {
  const { sidecar } = await createWorld();
  await sidecar.start();
  const { url } = await sidecar.post("/api/sign-in-link", { path: "/?status=blocked" });

  const [first, second] = [await fetch(url), await fetch(url)];

  expect(first.url).toContain("/work?status=blocked");
  expect(first.headers.get("set-cookie")).toBeNull();
  expect(await sessionIn(first)).toMatch(/^\d+\.[\w-]+$/);
  expect([second.status, await sessionIn(second)]).toEqual([200, undefined]);
  expect((await sidecar.request("POST", "/api/sign-in-link", { path: "//elsewhere.invalid/work" })).status).toBe(400);
});

test("a session reads and controls, across a restart on the same port, and can do nothing else", async () => {
  const world = await createWorld();
  const { sidecar } = world;
  const input = { prompt: "Greet", folders: [(await world.repo()).path] };
  await sidecar.start();
  const { id } = await sidecar.post("/api/runs", input);
  const { session, request } = await signIn(sidecar);
  const { port } = new URL(sidecar.endpoint.url);
  await sidecar.restart({ args: ["--port", port] });

  expect((await request("GET", `/api/runs/${id}`)).body.status).toBe("created");
  const socket = new WebSocket(`ws://127.0.0.1:${port}/api/live?after=0`, ["candyland", session]);
  expect(JSON.parse((await once(socket, "message"))[0]).events[0].kind).toBe("work.created");
  expect(socket.protocol).toBe("candyland");
  socket.close();
  for (const path of ["runs", "runs/preview", "quests", "campaigns", "sign-in-link", "gc", "shutdown"]) {
    expect((await request("POST", `/api/${path}`, input)).body.error.code, path).toBe("needs-token");
  }
  expect((await request("POST", `/api/runs/${id}/begin`, { env: { PATH: "/tmp" } })).status).toBe(403);
  const as = async (headers) => (await sidecar.request("POST", `/api/runs/${id}/stop`, {}, headers)).status;
  expect(await as({ authorization: `Bearer ${session}`, origin: "http://127.0.0.1:1" })).toBe(403);
  expect(await as({ authorization: `Bearer 9${session}` })).toBe(401);
  expect(await as({ authorization: "", cookie: `candyland-${port}=${session}` })).toBe(401);
  expect((await request("POST", `/api/runs/${id}/stop`)).body.status).toBe("stopped");

  // An open page sends its session to whichever server has taken the port, so it must not hold afterwards.
  await sidecar.stop();
  const other = createServer().listen(Number(port), "127.0.0.1");
  await once(other, "listening");
  await sidecar.start({ args: ["--port", port] });
  other.close();
  expect((await request("GET", `/api/runs/${id}`)).status).toBe(401);
  await sidecar.restart({ args: ["--port", port] });
  expect((await request("GET", `/api/runs/${id}`)).status).toBe(401);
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
  const { aboutFields: _, ...brief } = (await world.waitForAgent({ job: "build" })).brief;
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
