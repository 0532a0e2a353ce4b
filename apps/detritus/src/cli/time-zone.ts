/** The zone of this shell, which need not be the sidecar's. */
export function timeZone(): string {
  const offset = `UTC${new Date().toTimeString().replace(/.*GMT([+-]\d\d)(\d\d).*/, "$1:$2")}`;
  // A `TZ` that is a rule, such as `UTC+3` or `<-03>3`, has no name that the sidecar could look up.
  const name: string | undefined = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return name?.includes("/") && name !== "Etc/Unknown" ? name : offset;
}
