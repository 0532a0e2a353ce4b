import { Attachment, Commitment, Deliver, RepoSummary, RuntimeChoice, SoloRole, Verifies } from "@candyland/contracts";
import { z } from "zod";
import { Conventions } from "./conventions.ts";
import { RepoSettings } from "./repo-settings.ts";
import { Settings, withoutRemovedRoles } from "./settings.ts";

/** A repository on a forge, and the account that the work began under. */
export const HostedRepo = z.object({
  forge: z.enum(["github", "gitlab"]).default("github"),
  scheme: z.enum(["https", "http"]),
  host: z.string(),
  /** A user or a group, with any subgroups: `acme/platform`. */
  owner: z.string(),
  name: z.string(),
  account: z.string().nullable(),
  /** Absent unless the work may publish there, and from work that was launched before it was read. */
  visibility: z.enum(["public", "internal", "private"]).optional(),
});
export type HostedRepo = z.infer<typeof HostedRepo>;

/** Another repo of the work that a repo depends on. */
const LinkSpec = z.object({
  repo: z.string(),
  /** Whether a manifest takes it from its checkout, so that it has no release to wait for. */
  isByPath: z.boolean(),
});

export const RepoSpec = RepoSummary.extend({
  /** The checkout's git folder, which its linked worktrees share. */
  gitDir: z.string(),
  /** The subfolders that the launch named or was made from, relative and with forward slashes. Absent for the root. */
  folders: z.array(z.string()).optional(),
  remote: z.string().nullable(),
  defaultBranch: z.string().optional(),
  hosted: HostedRepo.nullable(),
  /** Where a branch named `candyland` exists, no branch can start with `candyland/`. */
  branchSeparator: z.enum(["/", "-"]),
  usesLfs: z.boolean(),
  settings: RepoSettings,
  /** Absent from work that was launched before they were read. */
  conventions: Conventions.optional(),
  links: z.array(LinkSpec).optional(),
  /** Set if the base already holds unreleased work, as a campaign's branch does: the commit from before that work. */
  releasedCommit: z.string().optional(),
  /** Set under a campaign, whose branch is `base`: the branch that the campaign itself started from. */
  campaignBase: z.string().optional(),
  /** Set on a worker, where `path` is a mirror of the user's checkout. */
  isMirror: z.boolean().optional(),
});
export type RepoSpec = z.infer<typeof RepoSpec>;

const QuestSpec = z.object({
  scope: z.string().optional(),
  safety: z.string().optional(),
  stopWhen: z.string().optional(),
  /** The user's own list, which takes the place of discovery. */
  tasks: z.array(z.object({ title: z.string(), text: z.string() })).optional(),
  against: z.string().optional(),
  /** The pull request under audit. Unless it comes from a fork, the repo's base is its branch. */
  pr: z.object({ number: z.number(), base: z.string(), isFromFork: z.boolean() }).optional(),
  keepWatching: z.boolean().default(false),
  maxOpenPrs: z.number().optional(),
});

/** Something that happened to a pull request, and that a follow-up deals with. */
export const PrEvent = z.object({
  id: z.string(),
  kind: z.enum(["check", "comment", "conflict"]),
  /** The check, the comment's author, or the base. */
  name: z.string(),
  text: z.string(),
  /** The words of a comment, without all that `text` puts around them. */
  request: z.string().optional(),
  threadId: z.coerce.string().optional(),
});
export type PrEvent = z.infer<typeof PrEvent>;

/** `path` is that of the copy, which all work that descends from the launch shares. */
const AttachmentSpec = Attachment.extend({ path: z.string() });
export type AttachmentSpec = z.infer<typeof AttachmentSpec>;

const StoredChoice = RuntimeChoice.extend({
  roles: z.preprocess(withoutRemovedRoles, RuntimeChoice.shape.roles).optional(),
});

/** The frozen input of a flow: everything it may branch on besides its steps. */
export const WorkSpec = z.object({
  instruction: z.string(),
  repos: z.array(RepoSpec),
  verify: z.array(z.string()),
  deliver: Deliver,
  settings: Settings,
  surface: z.string(),
  attachments: z.array(AttachmentSpec).default([]),
  /** The title that the user gave for the pull requests. */
  title: z.string().optional(),
  /** The name or pattern that the user gave for the branch, which comes before each repo's own. */
  branch: z.string().optional(),
  /** Whether the user asked for drafts. */
  draft: z.boolean().default(false),
  /** Whether workers carry out this run, or the runs under this work. */
  remote: z.boolean().default(false),
  noPlan: z.boolean().default(false),
  /** Set if a parent found the run too small to need a planner, and gives its commitments instead. With none, it has `main`. */
  small: z.object({ commitments: z.array(Commitment) }).optional(),
  attended: z.boolean().default(false),
  role: SoloRole.optional(),
  from: z.string().optional(),
  /** The URLs of the earlier work's pull requests that were open when this retry began. It holds their work too. */
  includedPrs: z.array(z.string()).optional(),
  /** The runtimes and models that were chosen beyond `config.json`, which work that goes on from this one keeps. */
  choices: z.array(StoredChoice).optional(),
  /** Set for a run that changes nothing, and only verifies earlier work or a pull request. */
  verifies: Verifies.optional(),
  issue: z.object({ url: z.string(), number: z.number() }).optional(),
  /** The pull request on whose branch a run works. */
  pr: z
    .object({
      number: z.number(),
      branch: z.string(),
      forkUrl: z.string().optional(),
      events: z.array(PrEvent),
      followsUp: z.string().optional(),
    })
    .optional(),
  /** The repos that may be changed, where that is not all of them. */
  writable: z.array(z.string()).optional(),
  /** Checks that a parent requires on the integrated result, besides the repo's own. */
  demandedChecks: z.array(z.string()).default([]),
  /** Fields that a parent adds to every brief. */
  background: z.record(z.string(), z.unknown()).default({}),
  quest: QuestSpec.prefault({}),
});
export type WorkSpec = z.infer<typeof WorkSpec>;

/** Even a small run needs a planner to choose among several repos, or to tell what saved work still lacks. */
export const skipsPlanner = ({ noPlan, small, writable, repos, from }: WorkSpec): boolean =>
  noPlan || (small !== undefined && (writable ?? repos).length === 1 && from === undefined);

/** A commit for each repo, by the repo's name. */
export type Heads = Record<string, string>;
