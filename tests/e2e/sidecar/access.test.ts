import { once } from "node:events";
import { get } from "node:http";
import { expect, test } from "vitest";
import WebSocket from "ws";
import { createWorld } from "../../support/world.ts";

async function startSidecar() {
  const world = await createWorld();
  await world.sidecar.start();
  const { url, token } = world.sidecar.endpoint;
  const statusOf = async (path, headers) => {
    const [response] = await once(get(url + path, { headers, agent: false }), "response");
    return response.resume().statusCode;
  };
  return { url, statusOf, user: { authorization: `Bearer ${token}` } };
}

test("every route but health needs the token, on loopback", async () => {
  const { url, statusOf, user } = await startSidecar();

  expect(new URL(url).hostname).toBe("127.0.0.1");
  expect(await statusOf("/api/health")).toBe(200);
  expect(await statusOf("/api/runs", user)).toBe(200);
  for (const path of ["/api/runs", "/api/system", "/api/tasks", "/api/work/r-1/events"]) {
    expect(await statusOf(path), path).toBe(401);
    expect(await statusOf(path, { authorization: "Bearer wrong" }), path).toBe(401);
  }
  expect((await fetch(`${url}/api/shutdown`, { method: "POST" })).status).toBe(401);
});

test("a foreign Host or Origin is refused, even with the token", async () => {
  const { url, statusOf, user } = await startSidecar();

  expect(await statusOf("/api/runs", { ...user, origin: url })).toBe(200);
  for (const foreign of [{ host: "site.example" }, { origin: "https://site.example" }, { origin: "null" }]) {
    expect(await statusOf("/api/runs", { ...user, ...foreign })).toBe(403);
  }
});

test("the live socket has the same checks", async () => {
  const { url, user } = await startSidecar();
  const connect = async (headers) => {
    const socket = new WebSocket(`${url.replace("http", "ws")}/api/live`, { headers });
    await once(socket, "open");
    socket.close();
  };

  await connect(user);
  await expect(connect({})).rejects.toThrow("401");
  await expect(connect({ ...user, origin: "https://site.example" })).rejects.toThrow("403");
  await expect(connect({ ...user, host: "site.example" })).rejects.toThrow("403");
});

test("the user's token opens no agent's MCP endpoint", async () => {
  const { url, user } = await startSidecar();
  for (const server of ["comms", "detritus"]) {
    expect((await fetch(`${url}/mcp/${server}/a-1`, { method: "POST", headers: user })).status).toBe(401);
  }
});
