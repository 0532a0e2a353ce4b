import fc from "fast-check";
import { expect, test } from "vitest";
import { Excerpt } from "./excerpt.ts";

test("however a text is split, it is kept whole or as its start and end, with no broken character", () => {
  const texts = fc.string({ unit: fc.constantFrom("a", "é", "€", "🍬"), maxLength: 200, size: "max" });
  fc.assert(
    fc.property(texts, fc.integer({ min: 1, max: 50 }), fc.nat(400), (text, chunkBytes, keepBytes) => {
      const bytes = Buffer.from(text);
      const excerpt = new Excerpt(keepBytes);
      for (let at = 0; at < bytes.length; at += chunkBytes) excerpt.add(bytes.subarray(at, at + chunkBytes));
      if (bytes.length <= keepBytes) return excerpt.text() === text;

      const [start, end] = excerpt.text().split(`\n[... ${bytes.length - keepBytes} bytes cut ...]\n`);
      const kept = Buffer.byteLength(start + end);
      expect(kept).toBeLessThanOrEqual(keepBytes);
      expect(kept).toBeGreaterThanOrEqual(keepBytes - 6);
      return text.startsWith(start) && text.endsWith(end);
    }),
  );
});
