// The chance of beating a dragon.

import { zeros } from "../methods/die.js";
import { logWinChances } from "../methods/race.js";
import { faces, Refusal, sides, whole } from "../reading/fields.js";
import { chance, digits, plural, rounded, say } from "./answer.js";

/** @import { Answer, Read } from "./answer.js" */

const MOST_STEPS = 2e7;

/** @type {(hp: number, top: number, kill: Set<number>, miss: Set<number>) => string[]} */
function raceInPython(hp, top, kill, miss) {
  if ([...kill].join() === "1" && [...miss].join() === `${top}`) {
    return ["from dicebook import dragon, recursion", `race = dragon(hp=${hp}, sides=${top})`];
  }
  return [
    "from dicebook import Race, recursion",
    `kill, miss = [${[...kill].join(", ")}], [${[...miss].join(", ")}]`,
    `faces = [None if f in kill else 0 if f in miss else f for f in range(1, ${top + 1})]`,
    `race = Race.from_faces(faces, target=${hp})`,
  ];
}

/** @type {(read: Read) => Answer} */
export function dragon(read) {
  const top = read("sides", sides(1000));
  const hp = read("hp", whole(1, Math.min(1e6, Math.floor(MOST_STEPS / top)), true));
  const kill = read("kill", faces(top));
  const miss = read("miss", (text) => {
    const chosen = faces(top)(text);
    const both = [...chosen].find((face) => kill.has(face));
    if (both) throw new Refusal(`The ${both} cannot both kill you and miss.`);
    return chosen;
  });
  const blows = zeros(top).map((_, i) => i + 1).filter((face) => !kill.has(face) && !miss.has(face));
  const largest = Math.max(hp, Math.min(2 * hp, 1000));
  const logs = logWinChances(largest, blows, kill.size);

  const [log, tiny] = [logs[hp], blows.length > 0 && logs[hp] < -12];
  const power = tiny
    ? say`${{ value: log, text: `10 to the power ${rounded(log)}` }}`
    : say`${chance(10 ** log)}`;
  const odds = log < -1 && log >= -4 ? `, or about 1 in ${digits(Math.round(10 ** -log))}` : "";
  const words = [say`You beat a dragon of ${plural(hp, "hit point")} with chance ${power}${odds}.`];
  const underdog = logs.findIndex((each) => each < Math.log10(0.5 + 1e-12));
  if (!blows.length) {
    words.push(say`No face deals any damage${kill.size ? "" : " or kills you, so the fight never ends"}.`);
  } else if (underdog > 1) {
    words.push(say`You are the favourite up to ${plural(underdog - 1, "hit point")}.`);
  }

  const steps = Math.min(largest, 400);
  const sizes = zeros(steps + 1).map((_, i) => Math.round((i * largest) / steps));
  /** @type {(size: number) => [number, number]} */
  const point = (size) => [size, 10 ** logs[size]];
  return {
    words,
    charts: [{
      alt: "A curve of the chance of winning against the dragon's hit points, with a dot for yours.",
      x: "dragon's hit points",
      y: "chance of winning",
      series: [
        { name: "other dragons", style: "line", points: sizes.map(point) },
        { name: "your dragon", style: "dots", points: [point(hp)] },
      ],
    }],
    python: [
      ...raceInPython(hp, top, kill, miss),
      `print(recursion.${tiny ? "log10_" : ""}win_chance(race))`,
    ],
  };
}
