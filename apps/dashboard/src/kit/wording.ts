const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const currency = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });

const units = [
  { unit: "d", seconds: 86_400, perNext: Infinity },
  { unit: "h", seconds: 3600, perNext: 24 },
  { unit: "m", seconds: 60, perNext: 60 },
  { unit: "s", seconds: 1, perNext: 60 },
];

/** `needs-approval` as "Needs approval". */
export const inWords = (name: string) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const amount = (count: number) => compact.format(count);

export const dollars = (cost: number) => (cost > 0 && cost < 0.005 ? "<$0.01" : currency.format(cost));

export const clock = (moment: string) => new Date(moment).toTimeString().slice(0, 8);

/** In its largest units, such as "2h 5m". */
export function duration(milliseconds: number, precision = 2): string {
  const total = Math.floor(milliseconds / 1000);
  if (total < 1) return "<1s";
  return units
    .filter(({ seconds }) => total >= seconds)
    .slice(0, precision)
    .map(({ unit, seconds, perNext }) => `${Math.floor(total / seconds) % perNext}${unit}`)
    .join(" ");
}
