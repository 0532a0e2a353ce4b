import { claude } from "./claude.ts";
import type { Client, ClientName } from "./client.ts";
import { codex } from "./codex.ts";
import { opencode } from "./opencode.ts";

export const clients: Record<ClientName, Client> = { claude, codex, opencode };
