import { pathToFileURL } from "node:url";
import { Command } from "commander";
import { examples } from "../help.ts";
import { bundled } from "../sidecar/home.ts";

export const command = new Command("mcp")
  .summary("serve the knowledge tools to an editor")
  .description("Serve the knowledge tools over MCP on stdio, until stdin closes.")
  .addHelpText("after", examples("mcp"))
  // The server is a bundle of its own, so that no other command pays for parsing the MCP SDK.
  .action(() => import(pathToFileURL(bundled("mcp-server")).href));
