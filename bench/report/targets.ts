// The kinds of target that scenarios set.
import type { Target } from "../entry.js";
import type { Figures } from "./figures.js";

export const us = "pdf-pincer";

export const speed = (other: string, atLeast?: number, subject = us): Target => ({
  label: `${subject === us ? "Speed" : `Speed of ${subject}`} against ${other}`,
  unit: "x",
  value: (of) => of(other) / of(subject),
  atLeast,
});

export const cost = (subject: string, other: string, atMost?: number): Target => ({
  label: `Time of ${subject} against ${other}`,
  unit: "x",
  value: (of) => of(subject) / of(other),
  atMost,
});

/** What a job takes beyond the other entry's, on average. */
export const excess = (subject: string, other: string, atMost?: number): Target => ({
  label: `Time a call of ${subject} beyond ${other}`,
  unit: " ms",
  value: (of) => of(subject, "meanJobMs") - of(other, "meanJobMs"),
  atMost,
});

export const share = (label: string, figure: keyof Figures, other: string, atMost: number): Target => ({
  label: `${label} against ${other}`,
  unit: "x",
  value: (of) => of(us, figure) / of(other, figure),
  atMost,
});

export const own = (label: string, figure: keyof Figures, unit: string, atMost?: number, subject = us): Target => ({
  label,
  unit,
  value: (of) => of(subject, figure),
  atMost,
});
