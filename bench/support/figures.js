const digits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export const amount = (value, unit) => `${digits.format(value)} ${unit}`;

/** A figure that has no target of its own, and explains those that have. */
export const note = (what, measured) => ({ what, measured });

export const atMost = (what, value, limit, unit) => ({
  what,
  measured: amount(value, unit),
  target: `at most ${amount(limit, unit)}`,
  met: value <= limit,
});

export const atLeast = (what, value, limit, unit) => ({
  what,
  measured: amount(value, unit),
  target: `at least ${amount(limit, unit)}`,
  met: value >= limit,
});
