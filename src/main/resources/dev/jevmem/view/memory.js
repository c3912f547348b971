
// The memory: its entries, their chains of supersessions, and the views that list them.

const data = JSON.parse(byId("data").textContent);

const KINDS = new Map([
  ["decision", "Decisions"],
  ["constraint", "Constraints"],
  ["preference", "Preferences"],
  ["architecture", "Architecture"],
  ["bug", "Bugs"],
  ["todo", "Todos"],
  ["dead-end", "Dead ends"],
]);

// The file can hold kinds that jevmem does not know, and bullets that have none.
const GROUPS = new Map([...KINDS, ["other", "Other kinds"], ["bullet", "Hand-written"]]);

const rows = data.rows.map((row) => ({
  id: "",
  kind: "",
  text: "",
  ...row,
  group: row.bullet ? "bullet" : KINDS.has(row.kind) ? row.kind : "other",
  source: data.sources[row.source],
  replaces: [],
}));

const misses = data.misses.map((miss) => {
  const source = data.sources[miss.source];
  return { ...miss, source, id: source.id, ts: source.ts, kind: "near miss", group: "miss", state: "skipped" };
});

const entries = [...rows, ...misses];
const rowById = new Map(rows.filter((row) => !row.bullet).map((row) => [row.id, row]));

for (const entry of entries) entry.words = fold(`${entry.text} ${entry.kind} ${entry.id}`);

for (const row of rows) {
  row.successor = rowById.get(row.by);
  row.successor?.replaces.push(row);
}

/**
 * Every row that leads to the same end as this one, earliest first. After a merge or an edit, the
 * end can be a missing row, or a loop.
 */
function chainOf(row) {
  const passed = new Set([row]);
  let last = row;
  while (last.successor && !passed.has(last.successor)) passed.add((last = last.successor));
  const members = new Set([last]);
  for (const member of members) {
    member.replaces.toSorted((a, b) => b.ts - a.ts).forEach((earlier) => members.add(earlier));
  }
  return { steps: [...members].reverse(), loops: Boolean(last.successor), missing: !last.successor && last.by };
}

// Of rows with the same time, the later in the file is the newer.
const newestFirst = rows.toReversed().sort((a, b) => b.ts - a.ts);
const live = newestFirst.filter((row) => row.state === "live");
const inGroup = (group) => live.filter((row) => row.group === group);
const inState = (state) => newestFirst.filter((row) => row.state === state);

const views = [
  {
    section: "Memory",
    key: "live",
    name: "All live rows",
    about: "What holds now. Agents are shown the rows that bear on each prompt.",
    none: "Nothing is remembered yet.",
    entries: [...GROUPS.keys()].flatMap(inGroup),
    grouped: true,
  },
  ...[...GROUPS]
    .map(([group, name]) => ({ key: group, name, group, about: "", entries: inGroup(group) }))
    .filter((view) => view.entries.length),
  {
    section: "History",
    key: "changed",
    name: "Changes of mind",
    about: "Live rows that replaced earlier ones.",
    none: "No live row has replaced another.",
    entries: live.filter((row) => row.replaces.length),
  },
  {
    key: "superseded",
    name: "Superseded",
    about: "Rows that a later one replaced.",
    none: "No row has been superseded.",
    entries: inState("superseded"),
  },
  {
    key: "retired",
    name: "Retired",
    about: "Rows that were forgotten, and todos that are done.",
    none: "No row has been retired.",
    entries: inState("retired"),
  },
  {
    section: "To review",
    key: "stale",
    name: "Stale",
    about: "The last audit found that the repository no longer agrees with these.",
    none: "No row is marked stale.",
    entries: live.filter((row) => row.stale),
  },
  {
    key: "withheld",
    name: "Withheld",
    about: "These are in the file, but are kept out of agents' prompts.",
    none: "No row is withheld.",
    entries: live.filter((row) => row.withheld),
  },
  {
    key: "misses",
    name: "Near misses",
    about: "Skipped turns that looked as if they might hold something lasting, likeliest first.",
    none: "No skipped turn came close.",
    entries: misses,
  },
];

/** The entries of each view that hold all the terms. */
function search(terms) {
  const found = new Set(entries.filter((entry) => terms.every((term) => entry.words.includes(term))));
  return new Map(views.map((view) => [view, view.entries.filter((entry) => found.has(entry))]));
}
