import { splitAddress } from "@candyland/contracts";
import { z } from "zod";
import { Port } from "./settings/settings.ts";

export const Address = z
  .string()
  .refine(splitAddress, "must be a host or host:port, with an IPv6 address in brackets")
  .transform((text): unknown => splitAddress(text))
  .pipe(z.object({ host: z.string(), port: Port.optional() }));
export type Address = z.infer<typeof Address>;

export const addressText = ({ host, port }: Required<Address>): string =>
  host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
