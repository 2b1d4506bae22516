// Whether a tally fits a fair die. The verdict is worded as dicebook.fairness words it.

import { sum } from "../methods/die.js";
import { assess } from "../methods/fairness.js";
import { ALPHA } from "../methods/inference.js";
import { sides } from "../reading/fields.js";
import { counts } from "../reading/rolls.js";
import { number, plural, roughly, say } from "./answer.js";

/** @import { Answer, Read, Words } from "./answer.js" */

export const readSides = sides(100);

/** @type {(p: number) => string} */
function finding(p) {
  const strays = "A true die strays this far from the expected counts";
  const often = `${strays} about 1 time in ${roughly(Math.round(1 / p))}`;
  if (p > 0.2) return "No evidence of bias. A true die often strays this far from the expected counts.";
  if (p > ALPHA) return `No clear evidence of bias. ${often}.`;
  if (p >= 0.001) return `Some evidence of bias. ${often}, so test it again with fresh rolls.`;
  return `Strong evidence of bias. ${strays} less than 1 time in 1,000.`;
}

/**
 * Suggest a smaller die, if several top faces are missing and luck cannot explain it.
 * @type {(tally: number[]) => Words[]}
 */
function anotherDie(tally) {
  const top = tally.findLastIndex(Boolean) + 1;
  if (tally.length - top < 2 || (top / tally.length) ** sum(tally) >= 0.001) return [];
  const example = [4, 6, 8, 10, 12, 20].includes(top) ? `, such as a d${top}` : "";
  return [say`No roll is above ${`${top}`}, though this die goes up to ${`${tally.length}`}.
    These may be the rolls of another die${example}.`];
}

/** @type {(n: number, k: number, detectable: number | null) => Words} */
function reach(n, k, detectable) {
  const start = `With ${plural(n, "roll")}, the test would`;
  if (detectable === null) return say`${start} miss even a die that always showed ${`${k}`}.`;
  // Enough decimal places to give the gap between the two chances to two figures.
  const places = Math.max(0, 1 - Math.floor(Math.log10(100 * (detectable - 1 / k))));
  const [loaded, even] = [detectable, 1 / k].map((p) => `${(100 * p).toFixed(places)}%`);
  return say`${start} catch a die that showed ${`${k}`} on about ${{ value: detectable, text: loaded }}
    of rolls, instead of ${even}, four times in five. A smaller bias could well be missed.`;
}

/** @type {(read: Read) => Answer} */
export function fair(read) {
  const k = read("sides", readSides);
  const tally = read("counts", counts(k));
  const n = sum(tally);
  if (!n) return { words: [say`No rolls yet. Roll your die, and tap the face that it shows.`] };

  const { how, statistic, pValue, detectable } = assess(tally);
  const places = how === "simulated" && pValue >= 0.1 ? 2 : 3;
  const p = { value: pValue, text: pValue < 0.001 ? "p < 0.001" : `p = ${pValue.toFixed(places)}` };
  const method = {
    exact: say`and ${p}, by an exact test.`,
    curve: say`on ${`${k - 1}`} degrees of freedom, ${p}.`,
    simulated: say`and ${p}, by simulation because expected counts are small.`,
  }[how];
  const proviso = pValue > ALPHA ? " No number of rolls can show that a die is exactly fair." : "";
  return {
    words: [
      say`${finding(pValue)} Chi-square is ${number(statistic)} ${method}`,
      ...anotherDie(tally),
      say`${reach(n, k, detectable)}${proviso}`,
    ],
    charts: [{
      alt: "A bar chart of how often each face came up, with a line at the expected count.",
      x: "face",
      y: "times rolled",
      counted: true,
      series: [
        { name: "seen", style: "pale", points: tally.map((count, i) => [i + 1, count]) },
        { name: "expected", style: "line", points: [[0.5, n / k], [k + 0.5, n / k]] },
      ],
    }],
    python: [
      "from dicebook import d, fairness",
      `counts = [${tally.join(", ")}]`,
      "# What it finds by simulation may differ a little from this page.",
      `print(fairness.assess(dict(enumerate(counts, 1)), d(${k})))`,
    ],
  };
}
