import { type DoctrineFile, type Knowledge, registerKnowledgeTools } from "@candyland/knowledge";
import { run } from "@candyland/process";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { AgentSession } from "../../agents/session.ts";
import { registerCommsTools } from "../../agents/tools/comms-tools.ts";
import { offerTools } from "../../agents/tools/offered-tools.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { doctrineAt } from "../../workspace/clone/doctrine.ts";
import { openRepos, type RepoNeeds } from "../open-repos.ts";

/** Provides the tools of each live agent's two MCP servers. */
export class AgentTools {
  readonly #repoDoctrine = new WeakMap<AgentSession, DoctrineFile[][]>();

  constructor(
    private readonly deps: RepoNeeds,
    private readonly sessions: Map<string, AgentSession>,
  ) {}

  /** The agent's token, and how to give each server its tools. Nothing, unless the agent is live. */
  of(agentId: string) {
    const session = this.sessions.get(agentId);
    return (
      session && {
        token: session.token,
        comms: (server: McpServer) => offerTools(server, session.job, (to) => registerCommsTools(to, session)),
        detritus: (server: McpServer) =>
          offerTools(server, session.job, (to) => registerKnowledgeTools(to, this.#knowledgeOf(session))),
      }
    );
  }

  #knowledgeOf(session: AgentSession): Knowledge {
    const { library, code, lessons } = this.deps.knowledge;
    const { store, redactor, environments } = this.deps;
    const { agentId, runId, repos } = session.brief;
    const work = () => store.work.get(store.agents.get(agentId).workId);
    return {
      library: async () => library(await this.#readRepoDoctrine(session, work)),
      onFetch: session.noteFetched,
      code: () =>
        code({
          cwd: store.agents.get(agentId).worktree,
          env: environments.of(work()),
          worktrees: repos,
          // git obeys the worktree's settings, which the agent can write.
          run: (program, args, launch) => session.inSandbox({}, (sandbox) => run(program, args, sandbox.wrap(launch))),
        }),
      lessons: {
        search: (input) => lessons.search(input),
        get: (id) => lessons.get(id),
        put: (input) => {
          // Naming some run that has passed would let an agent verify anything.
          if (input.run && !runId?.startsWith(input.run))
            throw new Error("Leave out run: a lesson is tied to your own.");
          return lessons.put({ ...redactor.of(work()).redactJson(input), run: runId ?? undefined });
        },
      },
    };
  }

  /**
   * Doctrine is read from the base commit, so that no coder can rewrite its reviewer's. Under a campaign that is the
   * campaign's base, since a child's base holds its siblings' work. Where repos disagree, the first one wins.
   */
  async #readRepoDoctrine(session: AgentSession, workOf: () => WorkRow): Promise<DoctrineFile[][]> {
    const known = this.#repoDoctrine.get(session);
    if (known) return known;

    const work = workOf();
    const bases = this.deps.store.repos.ofWork(work.campaignId ?? work.id);
    const reading = openRepos(this.deps, work).repos.map((repo) =>
      doctrineAt(repo, (bases.find(({ name }) => name === repo.name) ?? repo.spec).baseCommit),
    );
    const doctrine = (await Promise.all(reading)).reverse();
    this.#repoDoctrine.set(session, doctrine);
    return doctrine;
  }
}
