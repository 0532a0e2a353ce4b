import { createSocket } from "node:dgram";
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import type { AddressInfo, Server } from "node:net";
import { Address } from "../../config/address.ts";
import { messageOf } from "../../errors.ts";
import { readRegularText } from "../../workspace/files/regular-file.ts";
import { replaceFile } from "../../workspace/files/replace-file.ts";

const EVERY_INTERFACE = ["0.0.0.0", "::"];

interface Options {
  listen?: Address;
  advertise?: Address;
  /** The server's `host:port`. */
  temporal: string;
  /** Keeps the port, so that sidecars find the worker again after a restart. */
  portFile: string;
}

/** Listens for sidecars, and returns the address that they are to use. */
export async function listenForSidecars(server: Server, { listen, advertise, temporal, portFile }: Options) {
  const host = listen?.host ?? (await addressTowards(temporal));
  const listenOn = (port: number) => once(server.listen(port, host), "listening");
  if (listen?.port === undefined) await listenOn(Number(readRegularText(portFile) ?? 0)).catch(() => listenOn(0));
  else await listenOn(listen.port);

  const { port } = server.address() as AddressInfo;
  replaceFile(portFile, String(port));
  const reachable = advertise?.host ?? (EVERY_INTERFACE.includes(host) ? await addressTowards(temporal) : host);
  return { host: reachable, port: advertise?.port ?? port };
}

/** This machine's address on the network that leads to the server, which sidecars are likely to be on too. */
async function addressTowards(temporal: string): Promise<string> {
  try {
    const { address, family } = await lookup(Address.parse(temporal).host, { verbatim: false });
    const socket = createSocket(family === 6 ? "udp6" : "udp4");
    // This only chooses a route, and sends nothing.
    socket.connect(1, address);
    return await once(socket, "connect")
      .then(() => socket.address().address)
      .finally(() => socket.close());
  } catch (error) {
    throw new Error(`there is no way to CANDYLAND_TEMPORAL=${temporal}: ${messageOf(error)}`, { cause: error });
  }
}
