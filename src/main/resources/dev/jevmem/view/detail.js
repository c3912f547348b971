
// The panel for one entry: its timeline, its exchange, its scores and its commands.

const STEPS_AROUND = 6;
const FOLDED_LENGTH = 400;
const TOOLS = new Map([
  ["codex", "Codex"],
  ["claude", "Claude Code"],
  ["missed", "jevmem missed"],
  ["mcp", "MCP"],
  ["hook", "an agent's hook"],
]);

const section = (title, note, ...content) => el("section", {}, el("h3", {}, title, note && el("small", {}, note)), content);

const kindTag = (entry) => el("span.kind", { "data-group": entry.group }, entry.bullet ? "hand-written" : entry.kind);

/** What is unusual about an entry. */
function badges(entry) {
  return [
    ["superseded", "retired"].includes(entry.state) && entry.kind !== entry.state && el("span.badge", {}, entry.state),
    entry.stale && el("span.badge.stale", {}, "stale"),
    entry.withheld && el("span.badge.withheld", {}, "withheld"),
  ];
}

function timeline(row, open) {
  const { steps, loops, missing } = chainOf(row);
  if (steps.length === 1 && row.state === "live") return null;
  const at = steps.indexOf(row);
  const from = Math.max(0, at - STEPS_AROUND);
  const to = Math.min(steps.length, at + STEPS_AROUND + 1);
  const link = (target, ...content) => el("button", { type: "button", dir: "auto", click: () => open(target) }, content);
  const remark = (text) => el("li.remark", {}, text);
  const fate = (step, next) => {
    if (step.state === "live") return "holds now";
    if (step.state === "retired") return step.retired ? `retired ${DATE.format(step.retired)}` : "retired";
    return step.by && step.successor !== next ? `superseded by ${step.by}` : "superseded";
  };
  const items = steps.slice(from, to).map((step, index) =>
    el(
      "li",
      { "data-state": step.state, "aria-current": step === row ? "step" : undefined },
      el("p.quiet", {}, step.ts > 0 && `${DATE.format(step.ts)} · `, fate(step, steps[from + index + 1])),
      step === row ? el("p", { dir: "auto" }, step.text) : link(step, step.text || step.id),
    ),
  );
  return section(
    "Timeline",
    steps.length > 1 && counted(steps.length, "version"),
    el(
      "ol.timeline",
      {},
      from > 0 && remark(link(steps[from - 1], counted(from, "earlier row"))),
      items,
      to < steps.length && remark(link(steps.at(-1), `The latest, of ${counted(steps.length - to, "more row")}`)),
      missing && remark(`Its successor, ${missing}, is not in ${data.file}.`),
      loops && remark(`These rows supersede each other in a loop, so none holds. Mend them in ${data.file}.`),
    ),
  );
}

/** A long message starts folded to the part with the row's words, so that the scores stay in reach. */
function message(who, speaker, text, phrases) {
  if (!text) return null;
  const nodes = marked(text, phrases);
  const body = el("p", { dir: "auto", tabindex: -1 }, nodes);
  const characters = [...text];
  const box = el("div.said." + who, {}, el("h4", {}, speaker), body);
  if (characters.length > 1.5 * FOLDED_LENGTH) {
    const beforeMark = nodes.length > 1 && typeof nodes[0] === "string" ? [...nodes[0]].length : 0;
    const start = Math.max(0, Math.min(beforeMark - FOLDED_LENGTH / 4, characters.length - FOLDED_LENGTH));
    const end = start + FOLDED_LENGTH;
    fill(body, start > 0 && "…", marked(characters.slice(start, end).join(""), phrases), end < characters.length && "…");
    const unfold = (event) => {
      fill(body, nodes).focus({ preventScroll: true });
      event.target.remove();
    };
    box.append(el("button.plain", { type: "button", click: unfold }, "Show more"));
  }
  return box;
}

function exchange(entry) {
  const { source } = entry;
  const phrases = phrasesOf(entry.text);
  const said = (who, speaker, text) => message(who, speaker, text, phrases);
  return section(
    "The exchange",
    `${TOOLS.get(source.tool) ?? source.tool} · ${TIME.format(source.ts)}`,
    said("agent", "Agent, just before", source.previous),
    said("person", "Person", source.user),
    source.answers.map(({ question, answer }) => [said("agent", "Agent asked", question), said("person", "Person", answer)]),
    said("agent", "Agent", source.reply),
    source.cut && fixedCommand("Cut to fit the page. To read it whole", "why", source.id),
  );
}

function scores({ scores, decider }) {
  const line = ({ name, value, setting, threshold }) => {
    const meter = el("span.meter", { "aria-hidden": "true" }, el(value >= threshold ? "i.reached" : "i"), el("b"));
    meter.style.setProperty("--value", value);
    meter.style.setProperty("--threshold", threshold);
    // A comparison is named after the id of the other row.
    const other = rowById.get(name.split(" ").at(-1));
    return el(
      "tr",
      {},
      el("th", { scope: "row", title: other?.text }, name),
      el("td", {}, meter),
      el("td", {}, value.toFixed(2)),
      el("td.quiet", { title: `The setting ${setting}` }, `${value >= threshold ? "≥" : "<"} ${threshold.toFixed(2)}`),
    );
  };
  return (
    scores.length > 0 &&
    section("Scores and thresholds", `decided by ${decider}`, el("table.scores", {}, el("tbody", {}, scores.map(line))))
  );
}

function origin(entry) {
  if (entry.source) return [exchange(entry), scores(entry.source)];
  const why = entry.bullet
    ? `A plain bullet in ${data.file}. It counts as memory, and jevmem never changes it: edit it there.`
    : "Added by hand, or saved on another machine: there is no exchange for it here.";
  return section("Source", "", el("p.quiet", {}, why));
}

/** `open` is called with the entry that a step of the timeline leads to. */
function showDetail(entry, open) {
  if (!entry) return fill(byId("entry"), el("p.quiet.nothing", {}, "A row's history, exchange and scores appear here."));
  const facts = [
    entry.ts > 0 && DATE.format(entry.ts),
    entry.confidence > 0 && `confidence ${entry.confidence.toFixed(2)}`,
    entry.group !== "miss" && !entry.bullet && `id ${entry.id}`,
  ];
  return fill(
    byId("entry"),
    el("div.tags", {}, kindTag(entry), badges(entry)),
    el("h2", { dir: "auto" }, entry.text),
    el("p.quiet", {}, facts.filter(Boolean).join(" · ")),
    entry.withheld && el("p.notice.withheld", {}, `Agents are not shown this row, because ${entry.withheld}. Reword or delete it in ${data.file}.`),
    entry.stale && entry.state === "live" && el("p.notice", {}, "The repository no longer agrees with this row. ", el("code", {}, "jevmem audit"), " prints the evidence."),
    entry.group !== "miss" && timeline(entry, open),
    origin(entry),
    !entry.bullet && section("Correct it", "run in the project", commandsFor(entry)),
  );
}
