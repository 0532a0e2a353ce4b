/** What Go, Cargo, Maven and Gradle print when a registry fails them. They download as they build, and have no set-up. */
const FAILED_DOWNLOADS = [
  /^\S+:( \S+)*? \S+@v\S+: (Get "https?:|reading https?:\S+ (40[137]|429|5\d\d) )/m,
  /^Caused by:\n +failed to (download from|fetch) `/m,
  /^\[(ERROR|FATAL)\] .*Could not transfer (artifact|metadata) /m,
  /^ *> Could not (GET|HEAD) 'https?:/m,
  // Go and Cargo, when the user has told them to stay offline.
  /^go: \S+@v\S+: module lookup disabled by GOPROXY=off$/m,
  /^error: no matching package named .*\nlocation searched: .*\b(index|registry)\b[\s\S]*you're using offline mode/m,
  // The wrappers, when they cannot get Maven or Gradle itself.
  /^(wget|curl): Failed to fetch https?:\S+maven/m,
  /^\tat org\.gradle\.wrapper\.Download\.download/m,
];

/** Whether a check failed since it could not download its dependencies. */
export const couldNotDownload = (output: string): boolean => FAILED_DOWNLOADS.some((pattern) => pattern.test(output));
