import type { Level, Role, RunInput, SoloRole } from "@candyland/contracts";
import type { Settings } from "../../../config/settings/settings.ts";
import { asRefusal, badInput } from "../../../errors.ts";
import { prForBrief } from "../../../text/pr-body-parts.ts";
import { type Launch, type LaunchRequest, type Preflight, readNamedPr } from "../preflight.ts";

const edits = (role: SoloRole | undefined) => role === "coder" || role === "debugger";

export async function prepareRun(preflight: Preflight, input: RunInput): Promise<Launch> {
  refuseContradictions(input);
  const { prompt: intent, noPlan = false, attended = false, role, maxTurns, pr } = input;
  const deliver = role ? "branch" : (input.deliver ?? "pr");
  const onlyRole = role && roleOf(role);
  const request: LaunchRequest = { ...input, kind: "run", intent, level: levelOf(input), deliver, onlyRole };
  const { spec, ...launch } = await (pr === undefined ? preflight.check(request) : onPr(preflight, request, pr));
  if ((noPlan || edits(role)) && spec.repos.length > 1) throw badInput("This makes one task, so it takes one repo.");
  const settings = settingsFor(spec.settings, role, maxTurns);
  return { ...launch, spec: { ...spec, settings, noPlan, attended, role } };
}

function refuseContradictions(input: RunInput): void {
  const { role, attended, deliver, autonomyLevel, pr, from, title, branch, draft, remote } = input;
  if (role && (attended || deliver === "pr"))
    throw badInput("A single agent is not attended, and opens no pull request.");
  if (edits(role) && autonomyLevel === "L1") throw badInput(`A ${role} edits, which L1 forbids.`);
  if (pr && (role || from || deliver === "branch"))
    throw badInput("--pr pushes to that pull request, so it takes no role, --from or --deliver branch.");
  if (pr && (title || branch || draft))
    throw badInput("--pr works on a pull request that exists, so it takes no --title, --branch or --draft.");
  if (remote && attended) throw badInput("--remote: an attended run stays on this machine, where you decide about it.");
  if (remote && role) throw badInput("--remote: a single agent runs on this machine. Workers take whole runs.");
  if (remote && pr) throw badInput("--remote: work on a pull request that exists stays on this machine.");
}

/** A single agent publishes nothing, and one that only reads needs no more than L1 does. */
function levelOf({ role, autonomyLevel = "L3" }: RunInput): Level {
  if (!role) return autonomyLevel;
  return edits(role) ? "L2" : "L1";
}

const roleOf = (role: SoloRole): Role => (role === "planner" ? "tech-lead" : role);

/** A single agent gets one attempt. `maxTurns` is its own, or else that of the agents that edit. */
function settingsFor(settings: Settings, role: SoloRole | undefined, maxTurns: number | undefined): Settings {
  const limited: Role[] = role ? [roleOf(role)] : ["coder", "debugger"];
  const turns = limited.map((name) => [name, { ...settings.roles[name], ...(maxTurns && { maxTurns }) }]);
  return { ...settings, roles: { ...settings.roles, ...Object.fromEntries(turns) }, ...(role && { agentAttempts: 1 }) };
}

/** A run on a pull request is measured from that pull request's base, and pushes to its branch. */
async function onPr(preflight: Preflight, given: LaunchRequest, number: number): Promise<Launch> {
  const request = { ...given, isOnPr: true };
  const first = await preflight.check(request);
  const { url, title, description, branch, base, fork, hosted } = await readNamedPr(first, number);
  // The user's own fork takes the push, whatever they may do in the repository that it goes into.
  if (request.level !== "L1" && !fork?.isOwn) await first.forge.admit(hosted).catch(asRefusal);
  if (fork?.url === null) throw badInput(`Pull request ${number} comes from a fork that you cannot push to.`);

  const launch = first.spec.repos[0]?.base === base ? first : await preflight.check({ ...request, base });
  const destination = `the ${launch.forge.dialect(hosted).prWord} ${url}, on its branch ${branch}`;
  const repos = launch.spec.repos.map((repo) => ({ ...repo, destination }));
  const background = { pullRequest: prForBrief(number, title, description) };
  return {
    ...launch,
    preview: { ...launch.preview, repos },
    spec: { ...launch.spec, repos, background, pr: { number, branch, forkUrl: fork?.url, events: [] } },
  };
}
