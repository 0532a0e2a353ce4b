import type { HostedRepo } from "../config/settings/spec.ts";
import type { Conversations } from "./conversations.ts";
import type { Forge, ForgeClient } from "./forge.ts";

/** One `Forge` that hands each call to the client for its repo. */
export function combineForges(clients: ForgeClient[]): Forge {
  function of({ forge }: HostedRepo): ForgeClient {
    const client = clients.find(({ kind }) => kind === forge);
    if (!client) throw new Error(`There is no client for the forge ${forge}.`);
    return client;
  }
  const dialectsFor = (repo: HostedRepo | null) => (repo ? [of(repo)] : clients).map(({ dialect }) => dialect);

  const conversations: Conversations = {
    readPr: (repo, number) => of(repo).conversations.readPr(repo, number),
    readChecks: (repo, commit, number) => of(repo).conversations.readChecks(repo, commit, number),
    readJobLog: (repo, jobId) => of(repo).conversations.readJobLog(repo, jobId),
    readReviews: (repo, number) => of(repo).conversations.readReviews(repo, number),
    readComments: (repo, number) => of(repo).conversations.readComments(repo, number),
    readIssue: (repo, reference) => of(repo).conversations.readIssue(repo, reference),
    say: (repo, number, reply) => of(repo).conversations.say(repo, number, reply),
  };

  return {
    conversations,
    agentCommands: clients.map(({ agentCommands }) => agentCommands),
    dialect: (repo) => of(repo).dialect,
    escapeMarkdown: (repo, text) => dialectsFor(repo).reduce((safe, each) => each.escapeMarkdown(safe), text),
    escapePlainText: (repo, text) => dialectsFor(repo).reduce((safe, each) => each.escapePlainText(safe), text),
    identify: (repo) => of(repo).identify(repo),
    admit: (repo) => of(repo).admit(repo),
    confirmAccount: (repo) => of(repo).confirmAccount(repo),
    gitCredentials: (repo) => of(repo).gitCredentials(repo),
    ensurePr: (repo, draft) => of(repo).ensurePr(repo, draft),
    findPr: (repo, branch) => of(repo).findPr(repo, branch),
    setPrText: (repo, number, text) => of(repo).setPrText(repo, number, text),
    setDraft: (repo, number, draft) => of(repo).setDraft(repo, number, draft),

    async recognise(urls) {
      for (const url of urls) {
        for (const client of clients) {
          const repo = await client.recognise([url]);
          if (repo) return repo;
        }
      }
      return null;
    },

    async loginVariables(repos) {
      const own = (client: ForgeClient) => repos.filter(({ forge }) => forge === client.kind);
      return Object.assign({}, ...(await Promise.all(clients.map((client) => client.loginVariables(own(client))))));
    },

    diagnose: async () => (await Promise.all(clients.map((client) => client.diagnose()))).flat(),
  };
}
