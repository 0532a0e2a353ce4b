const KB = 1024;
const MB = 1024 * KB;

/** Input past a limit is refused. Output past one is cut, with a note that says so. */
export const limits = {
  instructionBytes: MB,
  /** Holds the largest instruction even when JSON escapes every character. */
  requestBytes: 8 * MB,
  reportBytes: MB,
  messageCharacters: 32 * KB,
  eventTextCharacters: 64 * KB,
  logBytes: 8 * MB,
  outputLineBytes: 8 * MB,
  settingsFileBytes: MB,
  repos: 20,
  attachments: 20,
  /** Of all attachments of one launch. */
  attachmentBytes: 25_000_000,
  skillBytes: 25_000_000,
  tasksPerPlan: 200,
  findingsPerTick: 200,
  findingsPerRework: 200,
  commitments: 200,
  uncoveredPerReview: 20,
  proofsPerReport: 50,
  warningsPerReport: 10,
  prTitleCharacters: 200,
  prDescriptionCharacters: 15_000,
  filesPerProof: 200,
  picturesPerRun: 10,
  pictureBytes: 5 * MB,
  childrenPerPlan: 100,
  pageSize: 1000,
} as const;
