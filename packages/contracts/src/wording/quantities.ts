export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** How often each word occurs: "2 done, 1 failed". */
export function tally(words: string[]): string {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].map(([word, count]) => `${count} ${word}`).join(", ");
}

/** The two largest units, such as "2h 5m". */
export function duration(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes === 0) return `${seconds}s`;
  if (hours === 0) return `${minutes}m ${seconds % 60}s`;
  if (hours < 24) return `${hours}h ${minutes % 60}m`;
  return `${Math.floor(hours / 24)}d ${hours % 24}h`;
}

/** It avoids `Intl`, whose first use takes longer than a whole CLI command. */
function scaled(amount: number, [unit, ...larger]: string[]): string {
  const rounded = Number(amount.toFixed(1));
  return rounded >= 1000 && larger.length > 0 ? scaled(amount / 1000, larger) : `${rounded}${unit}`;
}

/** 12,345 is "12.3k". */
export const compactNumber = (count: number): string => scaled(count, ["", "k", "M", "B"]);

export const tokens = (count: number): string => `${compactNumber(count)} tokens`;

export const bytes = (count: number): string => scaled(count, [" B", " kB", " MB", " GB", " TB"]);

export const dollars = (amount: number): string => (amount > 0 && amount < 0.005 ? "<$0.01" : `$${amount.toFixed(2)}`);

/** The local time of day. */
export const clock = (moment: string): string => new Date(moment).toTimeString().slice(0, 8);
