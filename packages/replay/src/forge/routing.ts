import { ok, type Reply } from "./exchange.ts";

const MAX_PAGE_SIZE = 100;

/** `routes` are keyed by method and path, as in `GET /pulls/:number`. A path may have a `:number` and a `:name`. */
export function findRoute<Handler>(routes: Record<string, Handler>, line: string) {
  for (const [pattern, serve] of Object.entries(routes)) {
    const match = line.match(`^${pattern.replace(":number", "(?<number>\\d+)").replace(":name", "(?<name>[^/]+)")}$`);
    if (!match) continue;
    const { number, name = "" } = match.groups ?? {};
    return { serve, number: Number(number), name: decodeURIComponent(name) };
  }
  return undefined;
}

/** The page that `url` asks for, with a link to the next one. */
export function pageOf(items: object[], url: URL, defaultSize: number) {
  const size = Math.min(Number(url.searchParams.get("per_page") ?? defaultSize), MAX_PAGE_SIZE);
  const number = Number(url.searchParams.get("page") ?? 1);
  const hasNext = number * size < items.length;
  const next = new URL(url);
  next.searchParams.set("page", `${number + 1}`);
  const reply: Reply = {
    ...ok(items.slice((number - 1) * size, number * size)),
    headers: hasNext ? { link: `<${next}>; rel="next"` } : {},
  };
  return { reply, size, number, hasNext };
}
