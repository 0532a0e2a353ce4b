import type { HostedRepo } from "../../config/settings/spec.ts";

export const webUrlOf = ({ scheme, host, owner, name }: HostedRepo): string => `${scheme}://${host}/${owner}/${name}`;

/** Parentheses are encoded too, since they would end a link in Markdown. */
export const encodePath = (file: string): string =>
  file
    .split("/")
    .map((part) => encodeURIComponent(part).replace(/[()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`))
    .join("/");

/** `#12` in the issue's own repo, `owner/name#12` in another on its host, and the URL anywhere else. */
export function issueReference(repo: HostedRepo, { url, number }: { url: string; number: number }): string {
  const { host, pathname } = new URL(url);
  if (host !== repo.host) return url;
  const home = pathname.slice(1).replace(/(\/-)?\/\w+\/\d+$/, "");
  return `${home === `${repo.owner}/${repo.name}` ? "" : home}#${number}`;
}
