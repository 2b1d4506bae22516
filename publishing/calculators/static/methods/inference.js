// What k hits in n attacks say about the chance of a hit (Chapters 10 and 11).

import { atLeast, binomial } from "./die.js";

export const ALPHA = 0.05;

/**
 * The point between `low` and `high` at which `isPast` turns true, found by halving.
 * @type {(isPast: (x: number) => boolean, low: number, high: number, within: number) => number}
 */
export function crossing(isPast, low, high, within) {
  while (high - low > within) {
    const middle = (low + high) / 2;
    if (isPast(middle)) high = middle;
    else low = middle;
  }
  return high;
}

/**
 * The Clopper-Pearson interval. Its upper end is the lower end for the misses, turned round.
 * @type {(k: number, n: number) => [number, number]}
 */
export function interval(k, n) {
  /** @type {(count: number) => number} */
  const lowest = (count) =>
    count && crossing((p) => atLeast(binomial(n, p), count) >= ALPHA / 2, 0, 1, 1e-14);
  return [lowest(k), 1 - lowest(n - k)];
}
