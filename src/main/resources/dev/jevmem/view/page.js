
// The page as a whole: views, search, keys and the theme.

const PAGE_STEP = 10;

// With room, the details stand beside the list. Without, they cover it.
const wide = matchMedia("(min-width: 1100px)");
const list = new List(showSelected, () => wide.matches || enterDetail());
let view = views[0];
let found;

function showSelected(entry) {
  showDetail(entry, (step) => {
    reveal(step);
    byId("entry").focus();
  });
  byId("detail").scrollTop = 0;
}

function buildViews() {
  for (const each of views) {
    each.count = el("span.count");
    const dot = each.group && el("span.kind", { "data-group": each.group });
    each.button = el("button", { type: "button", "data-view": each.key, click: () => show(each) }, dot, each.name, each.count);
  }
  fill(
    byId("views"),
    views.map((each) => [each.section && el("h2", {}, each.section), each.button]),
    el("p.quiet", {}, `${data.file} as of`, el("br"), TIME.format(data.written)),
  );
}

function show(next) {
  view = next;
  const terms = termsOf(byId("search").value);
  found = search(terms);
  for (const each of views) {
    each.count.textContent = NUMBER.format(found.get(each).length);
    each.button.ariaCurrent = each === view ? "true" : null;
  }
  const shown = found.get(view);
  const total = counted(view.entries.length, view.entries === misses ? "turn" : "row");
  byId("title").textContent = view.name;
  byId("about").textContent = view.about;
  byId("count").textContent = terms.length ? `${NUMBER.format(shown.length)} of ${total}` : total;
  byId("activity").hidden = view !== views[0] || terms.length > 0 || !(rows.length || data.days.length);
  fill(byId("notices"), notices());
  byId("empty").hidden = shown.length > 0;
  fill(byId("empty"), !shown.length && (terms.length ? noMatch() : nothingHere()));
  list.show(shown, terms, view.grouped);
  byId("main").scrollTop = 0;
}

function notices() {
  const conflict = `${data.file} has merge-conflict markers at line ${data.conflictLine}. Both sides are shown.`;
  const unchecked = `There may be more: the encoder has yet to check ${counted(data.unchecked, "row")}. `;
  return [
    data.conflictLine > 0 && el("p.notice", {}, conflict),
    data.unchecked > 0 &&
      view.key === "withheld" &&
      el("p.notice", {}, unchecked, el("code", {}, "jevmem doctor"), " checks them all."),
  ];
}

function noMatch() {
  const query = byId("search").value.trim();
  const elsewhere = views.filter((each) => !each.group && found.get(each).length);
  const offer = (each) =>
    el("button.plain", { type: "button", click: () => switchTo(each) }, `${each.name}: ${NUMBER.format(found.get(each).length)}`);
  return [
    el("h3", {}, `Nothing here matches “${query}”.`),
    elsewhere.length > 0 && el("p.offers", {}, elsewhere.map(offer)),
    fixedCommand("Look for it in the conversations", "history", query),
    fixedCommand("Or have it remembered", "missed", query),
  ];
}

function nothingHere() {
  return [
    el("h3", {}, view.none),
    !rows.length &&
      view === views[0] &&
      command("Read this project's past conversations", "observe", () => "jevmem observe --replay --once"),
  ];
}

function switchTo(next) {
  show(next);
  next.button.scrollIntoView({ block: "nearest", inline: "nearest" });
  focusList();
}

/** Selects an entry, leaving the view and the search only if they hide it. */
function reveal(entry) {
  if (!found.get(view).includes(entry)) {
    byId("search").value = "";
    show(views.find((each) => each.entries.includes(entry)));
  }
  list.select(found.get(view).indexOf(entry));
}

function focusList() {
  byId(byId("list").hidden ? "main" : "list").focus({ preventScroll: true });
}

function enterDetail() {
  if (!found.get(view).length) return;
  if (!byId("detail").open) byId("detail").showModal();
  byId("entry").focus({ preventScroll: true });
}

function leaveDetail() {
  if (!wide.matches) byId("detail").close();
  focusList();
}

function placeDetail() {
  byId("detail").close();
  byId("detail").open = wide.matches;
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
}

function goBack() {
  if (byId("detail").contains(document.activeElement)) return leaveDetail();
  if (byId("search").value) {
    byId("search").value = "";
    show(view);
  }
  focusList();
}

function moveTo(index) {
  list.select(index);
  if (byId("detail").matches(":modal")) enterDetail();
  else focusList();
}

function startSearch() {
  leaveDetail();
  byId("search").select();
  byId("search").focus();
}

const stepView = (by) => switchTo(views.at((views.indexOf(view) + by) % views.length));
const copyCommand = (verb) => document.querySelector(`[data-verb=${verb}]`)?.click();

const KEYS_IN_FIELDS = { Escape: goBack };
const KEYS_IN_SEARCH = { ...KEYS_IN_FIELDS, ArrowDown: focusList, Enter: focusList };
const KEYS_IN_DETAIL = {
  ...KEYS_IN_FIELDS,
  "/": startSearch,
  "?": () => byId("help").showModal(),
  j: () => moveTo(list.index + 1),
  k: () => moveTo(list.index - 1),
  t: switchTheme,
  r: () => copyCommand("right"),
  w: () => copyCommand("wrong"),
  m: () => copyCommand("missed"),
};
const KEYS_ON_BUTTONS = {
  ...KEYS_IN_DETAIL,
  "[": () => stepView(-1),
  "]": () => stepView(1),
  ArrowDown: KEYS_IN_DETAIL.j,
  ArrowUp: KEYS_IN_DETAIL.k,
  PageDown: () => moveTo(list.index + PAGE_STEP),
  PageUp: () => moveTo(list.index - PAGE_STEP),
  Home: () => moveTo(0),
  End: () => moveTo(Infinity),
};
const KEYS = { ...KEYS_ON_BUTTONS, Enter: enterDetail };

function keysAt(target) {
  if (byId("help").open) return {};
  if (target === byId("search")) return KEYS_IN_SEARCH;
  if (target.matches("textarea, select")) return KEYS_IN_FIELDS;
  if (target.closest("#detail")) return KEYS_IN_DETAIL;
  return target.matches("button") ? KEYS_ON_BUTTONS : KEYS;
}

document.addEventListener("keydown", (event) => {
  // Many keyboards need AltGr for a bracket, and Windows reports that as Ctrl and Alt.
  const chord = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
  const action = !chord && !event.isComposing && keysAt(event.target)[event.key];
  if (action) {
    event.preventDefault();
    action();
  }
});

byId("search").addEventListener("input", () => show(view));
byId("theme").addEventListener("click", switchTheme);
byId("keys").addEventListener("click", () => byId("help").showModal());
byId("close").addEventListener("click", leaveDetail);
byId("detail").addEventListener("click", (event) => {
  // A click on the backdrop is reported as one on the dialog.
  if (event.target === byId("detail") && !wide.matches) leaveDetail();
});
wide.addEventListener("change", placeDetail);

document.title = `${data.project} · project memory`;
byId("project").textContent = data.project;
buildViews();
showActivity();
placeDetail();
show(view);
