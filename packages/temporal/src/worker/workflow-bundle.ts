import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { AdapterFiles } from "@candyland/contracts";
import { bundleWorkflowCode, Runtime } from "@temporalio/worker";
import manifest from "../../package.json" with { type: "json" };

/** The workflow, bundled with the SDK. That takes seconds, so it is cached beside the SDK for the next start. */
export async function workflowBundle({ workflow, modules }: AdapterFiles): Promise<{ code: string }> {
  const hash = createHash("sha256").update(readFileSync(workflow)).update(JSON.stringify(manifest.dependencies));
  const cached = join(modules, ".cache", `workflow-${hash.digest("hex").slice(0, 16)}.js`);
  if (existsSync(cached)) return { code: readFileSync(cached, "utf8") };

  const { code } = await bundleWorkflowCode({
    workflowsPath: workflow,
    logger: Runtime.instance().logger,
    webpackConfigHook: (config) => ({ ...config, resolve: { ...config.resolve, modules: ["node_modules", modules] } }),
  });
  try {
    const draft = `${cached}.${process.pid}.draft`;
    mkdirSync(dirname(cached), { recursive: true });
    writeFileSync(draft, code);
    renameSync(draft, cached);
  } catch {
    // Where the SDK's folder is read-only, each start bundles.
  }
  return { code };
}
