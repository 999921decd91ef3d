import t from "tap";
import { left } from "./accounts.js";
import { markdownOf } from "./pages.js";

const line = (n) => `the vessel lay at the east quay and the fee that was asked came to ${40 + n}`;

for (const [name, step, pitch] of [
  ["every line, double-spaced", 1, 24],
  ["every fifth line", 5, 13],
]) {
  t.test(`numbers in the margin of ${name} never enter a sentence`, async (t) => {
    const lines = Array.from({ length: 20 }, (_, n) => line(n));
    const content = lines.map(
      (text, n) => ((n + 1) % step ? "" : left(`${n + 1}`, 50, 720 - pitch * n)) + left(text, 90, 720 - pitch * n),
    );
    t.match(await markdownOf(content.join("")), lines.join(" "));
  });
}
