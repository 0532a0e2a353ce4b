/** What Go, Cargo, Maven and Gradle print when a registry fails them. They download as they build, and have no set-up. */
const FAILED_DOWNLOADS = [
  /^\S+:( \S+)*? \S+@v\S+: (Get "https?:|reading https?:\S+ (40[137]|429|5\d\d) )/m,
  /^Caused by:\n +failed to (download from|fetch) `/m,
  /^\[(ERROR|FATAL)\] .*Could not transfer (artifact|metadata) /m,
  /^ *> Could not (GET|HEAD) 'https?:/m,
];

/** Whether a check failed since it could not download its dependencies. */
export const couldNotDownload = (output: string): boolean => FAILED_DOWNLOADS.some((pattern) => pattern.test(output));
