
// The figures and the chart of activity.

const FEWEST_BARS = 28;
const MOST_BARS = 70;
const DAY_MILLIS = 86_400_000;
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });

/** Equal spans of days, which end on the last day of activity. */
function barsOf(days) {
  const last = days.at(-1).day;
  const span = last - days[0].day + 1;
  const step = span <= MOST_BARS ? 1 : 7 * Math.ceil(span / MOST_BARS / 7);
  const count = Math.max(FEWEST_BARS, Math.ceil(span / step));
  const bars = Array.from({ length: count }, (_, index) => {
    const to = last - (count - 1 - index) * step;
    return { from: (to - step + 1) * DAY_MILLIS, to: to * DAY_MILLIS, turns: 0, rows: 0 };
  });
  for (const { day, turns, rows } of days) {
    const bar = bars[count - 1 - Math.floor((last - day) / step)];
    bar.turns += turns;
    bar.rows += rows;
  }
  return { bars, step };
}

function chart(days) {
  const { bars, step } = barsOf(days);
  const tallest = Math.max(...bars.flatMap((bar) => [bar.turns, bar.rows]));
  const describe = (bar) =>
    `${DAY.formatRange(bar.from, bar.to)}: ${counted(bar.turns, "turn")}, ${counted(bar.rows, "row")}`;
  const column = (name, value) => {
    const element = el("i." + name);
    element.style.height = `max(2px, ${(100 * value) / tallest}%)`;
    return value > 0 && element;
  };
  const busiest = bars.find((bar) => Math.max(bar.turns, bar.rows) === tallest);
  const unit = step === 1 ? "day" : step === 7 ? "week" : `${step / 7} weeks`;
  return el(
    "figure",
    {},
    el(
      "div.bars",
      { role: "img", "aria-label": `Turns and new rows per ${unit}. The busiest was ${describe(busiest)}.` },
      bars.map((bar) => el("div", { title: describe(bar) }, column("turns", bar.turns), column("saved", bar.rows))),
    ),
    el(
      "figcaption",
      {},
      el("span", {}, DAY.format(bars[0].from)),
      el("span.legend", {}, el("i.turns"), "turns", el("i.saved"), `new rows (per ${unit})`),
      el("span", {}, DAY.format(bars.at(-1).to)),
    ),
  );
}

function showActivity() {
  const figure = (count, one, many) => el("p", {}, el("b", {}, NUMBER.format(count)), count === 1 ? one : many);
  const turns = data.days.reduce((sum, day) => sum + day.turns, 0);
  fill(
    byId("activity"),
    el(
      "div.figures",
      {},
      figure(live.length, "live row", "live rows"),
      figure(inState("superseded").length, "superseded", "superseded"),
      figure(turns, "turn read", "turns read"),
    ),
    data.days.length > 0 && chart(data.days),
  );
}
