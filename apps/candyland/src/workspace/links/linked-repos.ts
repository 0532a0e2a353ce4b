import { together } from "../../together.ts";
import { type ClonedRepo, repoNamed } from "../clone/cloned-repo.ts";
import { digestOf } from "../digest.ts";
import type { RepoStates } from "../repo-states.ts";
import { type RepoInBrief, repoInBrief } from "./brief-notes.ts";
import { BuiltLibrary, cannotBuild } from "./built-library.ts";
import { idsOf, type Link, type Links, withIndirect } from "./links.ts";
import { readManifests } from "./manifests.ts";
import { FailedCommand } from "./work-area.ts";

/** The repos of one piece of work, and the links between them. */
export class LinkedRepos {
  readonly #built = new Map<string, Promise<BuiltLibrary>>();

  constructor(readonly all: ClonedRepo[]) {}

  /** A repo that is linked to its libraries as they are in `states`. That follows from commits alone, so it needs no step. */
  async at(name: string, states: RepoStates): Promise<ClonedRepo> {
    const repo = repoNamed(this.all, name);
    if (!repo.spec.links) return repo;
    return repo.linkedTo({
      head: await this.#linksOf(repo, states, "head"),
      base: await this.#linksOf(repo, states, "base"),
    });
  }

  /** The entry of a linked repo in an agent's brief. */
  describe(repo: ClonedRepo, path: string, access: "edit" | "read"): RepoInBrief {
    return repoInBrief(
      repo,
      path,
      access,
      this.all.map(({ name }) => name),
    );
  }

  async #linksOf(consumer: ClonedRepo, states: RepoStates, at: keyof Links): Promise<Link[]> {
    const found: Link[] = [];
    for (const { repo, isByPath } of consumer.spec.links ?? []) {
      // A follow-up lacks a library whose pull request is over.
      const [library, state] = [this.all.find(({ name }) => name === repo), states[repo]];
      if (!library || !state) continue;
      const { clone, spec } = library;
      const commit = state[at];
      const tree = await clone.treeOf(commit);
      const isUnreleased = tree !== (await clone.treeOf(spec.releasedCommit ?? state.base));
      const links = await this.#linksOf(library, states, at);
      const leadsToUnreleased = withIndirect(links).some((link) => link.isUnreleased);
      if (!isUnreleased && !isByPath && !leadsToUnreleased) continue;

      const id = digestOf(repo, tree, idsOf(links)).slice(0, 12);
      const link: Link = {
        repo,
        commit,
        id,
        isUnreleased,
        links,
        clone,
        checkout: spec.path,
        build: () => this.#build(link),
      };
      found.push(link);
    }
    return found;
  }

  #build(link: Link): Promise<BuiltLibrary> {
    const known = this.#built.get(link.id);
    if (known) return known;
    const built = this.#setUp(link);
    this.#built.set(link.id, built);
    // A build that was cut short for one task may still be needed for the finished work.
    built.catch(() => this.#built.delete(link.id));
    return built;
  }

  async #setUp(link: Link): Promise<BuiltLibrary> {
    const { repo, commit, id, links, clone, checkout } = link;
    const library = repoNamed(this.all, repo).linkedTo({ head: links, base: links });
    const worktree = await library.freshWorktree(`checks-link-${id}`, commit);
    const failure = await library.runSetup(worktree, { keepsEdits: true });
    if (failure) throw cannotBuild(link, new FailedCommand(failure.command, failure.output));
    const manifests = await readManifests(checkout, await clone.rootAt(commit));
    return new BuiltLibrary(link, library.areaOf(worktree), manifests, await together(links.map((own) => own.build())));
  }
}
