// The odds of one roll, or of two side by side.

import { atLeast, highest, items, mean, quantile, uncertain, zeros } from "../methods/die.js";
import { noHigher } from "../methods/race.js";
import { whole } from "../reading/fields.js";
import { roll } from "../reading/notation.js";
import { chance, number, rounded, say } from "./answer.js";

/** @import { Die } from "../methods/die.js" */
/** @import { Roll } from "../reading/notation.js" */
/** @import { Series } from "../page/chart.js" */
/** @import { Answer, Read } from "./answer.js" */

const MOST_ROWS = 120;

/**
 * The part of a distribution that is worth drawing, which is all of a short one.
 * @type {(die: Die) => [number, number][]}
 */
function visible(die) {
  if (die.chances.length <= 40) return items(die);
  const [first, last] = [quantile(die, 1e-4), quantile(die, 1 - 1e-4)];
  return items(die).filter(([total]) => total >= first && total <= last);
}

/** @type {(a: Die, b: Die) => number} */
function higher(a, b) {
  if (highest(a) <= b.low || a.low > highest(b)) return Number(a.low > highest(b));
  return uncertain(noHigher({ ...b, low: b.low + 1 }, a));
}

/** @type {(rolls: Roll[]) => string[][] | undefined} */
function table(rolls) {
  const low = Math.min(...rolls.map(({ die }) => die.low));
  const length = Math.max(...rolls.map(({ die }) => highest(die))) - low + 1;
  if (length > MOST_ROWS) return undefined;
  /** @type {(die: Die, total: number) => string[]} */
  const cells = (die, total) =>
    [die.chances[total - die.low] ?? 0, atLeast(die, total)].map((p) => (p > 0 && p < 1e-4 ? "under 0.01%" : chance(p).text));
  return [
    ["Total", ...rolls.flatMap(({ text }) => [`${text}, exactly`, `${text}, at least`])],
    ...zeros(length).map((_, i) => [rounded(low + i), ...rolls.flatMap(({ die }) => cells(die, low + i))]),
  ];
}

/** @type {(read: Read) => Answer} */
export function odds(read) {
  const a = read("dice", roll);
  const b = read("other", (text) => (text.trim() ? roll(text) : null));
  const target = read("least", (text) => (text.trim() ? whole(-1e6, 1e6)(text) : null));
  const rolls = b ? [a, b] : [a];

  const sentences = rolls.flatMap(({ text, die }) => {
    const reaches = target === null
      ? ""
      : say`, and rolls at least ${rounded(target)} with chance ${chance(atLeast(die, target))}`;
    return say`${text} averages ${number(mean(die))}${reaches}. `;
  });
  const words = [sentences];
  const python = rolls.flatMap(({ text }, i) => {
    const name = "ab"[i];
    const reaches = target === null ? "" : `, float(${name}.at_least(${target}))`;
    return [`${name} = dice("${text}")`, `print(float(${name}.mean)${reaches})`];
  });
  if (b) {
    words.push(say`Rolled against each other, ${a.text} is higher with chance
      ${chance(higher(a.die, b.die))} and lower with chance ${chance(higher(b.die, a.die))}.`);
    python.push("print(float((a - b).at_least(1)))", "print(float((b - a).at_least(1)))");
  }

  const bars = visible(a.die);
  /** @type {Series[]} */
  let series = [{ name: a.text, style: "bars", points: bars }];
  if (b) {
    series = [{ ...series[0], style: "pale" }, { name: b.text, style: "outline", points: visible(b.die) }];
  } else if (target !== null) {
    series = [
      { name: `under ${rounded(target)}`, style: "pale", points: bars.filter(([x]) => x < target) },
      { name: `at least ${rounded(target)}`, style: "bars", points: bars.filter(([x]) => x >= target) },
    ];
  }
  const names = rolls.map(({ text }) => text).join(" and ");
  return {
    words,
    charts: [{ alt: `A bar chart of the chance of each total of ${names}.`, x: "total", y: "chance", series }],
    table: table(rolls),
    python: ["from dicebook import dice", ...python],
  };
}
