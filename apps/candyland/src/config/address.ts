import { z } from "zod";
import { Port } from "./settings/settings.ts";

const ADDRESS = /^(?:(?<name>[\w.-]+)|\[(?<ipv6>[\da-f:.]+)\])(?::(?<port>\d+))?$/i;

export const Address = z
  .string()
  .regex(ADDRESS, "must be a host or host:port, with an IPv6 address in brackets")
  .transform((text): unknown => {
    const { name, ipv6, port } = text.match(ADDRESS)?.groups ?? {};
    return { host: name ?? ipv6, port };
  })
  .pipe(z.object({ host: z.string(), port: Port.optional() }));
export type Address = z.infer<typeof Address>;

export const addressText = ({ host, port }: Required<Address>): string =>
  host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
