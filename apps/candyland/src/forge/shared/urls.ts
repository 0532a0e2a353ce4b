import type { HostedRepo } from "../../config/settings/spec.ts";

export const webUrlOf = ({ scheme, host, owner, name }: HostedRepo): string => `${scheme}://${host}/${owner}/${name}`;

/** Parentheses are encoded too, since they would end a link in Markdown. */
export const encodePath = (file: string): string =>
  file
    .split("/")
    .map((part) => encodeURIComponent(part).replace(/[()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`))
    .join("/");

/**
 * Names the issue as `#12` in its own repo, and as `owner/name#12` in another on its host. A merge cannot close an issue
 * on another host, so that one is only linked.
 */
export function issueLine(repo: HostedRepo, { url, number }: { url: string; number: number }, closes: boolean): string {
  const address = url.replace(/^https?:\/\//, "");
  if (!address.startsWith(`${repo.host}/`)) return `Part of ${url}`;
  const home = address.slice(repo.host.length + 1).replace(/(\/-)?\/\w+\/\d+$/, "");
  return `${closes ? "Closes" : "Part of"} ${home === `${repo.owner}/${repo.name}` ? "" : home}#${number}`;
}
