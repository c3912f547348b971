
// The list. Only a stretch of it is in the document, which grows as either end comes into sight.

const STRETCH = 30;

class List {
  #element = byId("list");
  #entries = [];
  #terms = [];
  #grouped = false;
  #from = 0;
  #to = 0;
  #onSelect;
  #ends = new IntersectionObserver((seen) => this.#grow(seen), { root: byId("main"), rootMargin: "600px" });
  index = -1;

  /** `onSelect` is called with the entry that is now selected, if any, and `onOpen` after a click. */
  constructor(onSelect, onOpen) {
    this.#onSelect = onSelect;
    this.#element.addEventListener("click", (event) => {
      const option = event.target.closest("[role=option]");
      if (option) {
        this.select(option.ariaPosInSet - 1);
        onOpen();
      }
    });
  }

  show(entries, terms, grouped) {
    this.#entries = entries;
    this.#terms = terms;
    this.#grouped = grouped;
    this.#element.hidden = !entries.length;
    this.#drawAround(0);
    this.#mark(0);
  }

  /** Selects the entry at an index, or the nearest to it, and brings it into sight. */
  select(wanted) {
    const index = Math.max(0, Math.min(wanted, this.#entries.length - 1));
    if (index < this.#from || index >= this.#to) this.#drawAround(index);
    this.#mark(index)?.scrollIntoView({ block: "nearest" });
    if (index === 0) byId("main").scrollTop = 0;
  }

  #mark(index) {
    this.#element.querySelector("[aria-selected=true]")?.setAttribute("aria-selected", "false");
    this.index = index;
    const option = byId(`option-${index}`);
    option?.setAttribute("aria-selected", "true");
    this.#element.setAttribute("aria-activedescendant", option?.id ?? "");
    this.#onSelect(this.#entries[index]);
    return option;
  }

  #drawAround(index) {
    this.#from = Math.max(0, index - STRETCH);
    this.#to = Math.min(this.#entries.length, index + STRETCH);
    fill(this.#element, this.#options(this.#from, this.#to));
    this.#watchEnds();
  }

  #grow(seen) {
    const inSight = (id) => seen.some((end) => end.isIntersecting && end.target.id === id);
    if (inSight("after") && this.#to < this.#entries.length) {
      const to = Math.min(this.#entries.length, this.#to + STRETCH);
      this.#element.append(...this.#options(this.#to, to));
      this.#to = to;
      this.#watchEnds();
    }
    if (inSight("before") && this.#from > 0) {
      const from = Math.max(0, this.#from - STRETCH);
      const height = this.#element.offsetHeight;
      this.#element.prepend(...this.#options(from, this.#from));
      byId("main").scrollTop += this.#element.offsetHeight - height;
      this.#from = from;
      this.#watchEnds();
    }
  }

  /** Watching afresh reports an end that has stayed in sight. */
  #watchEnds() {
    this.#ends.disconnect();
    this.#ends.observe(byId("before"));
    this.#ends.observe(byId("after"));
  }

  #options(from, to) {
    return this.#entries.slice(from, to).flatMap((entry, offset) => {
      const index = from + offset;
      const opensGroup = this.#grouped && entry.group !== this.#entries[index - 1]?.group;
      const heading = opensGroup ? [el("div.group", { "aria-hidden": "true" }, GROUPS.get(entry.group))] : [];
      return [...heading, this.#option(entry, index)];
    });
  }

  #option(entry, index) {
    const earlier = entry.replaces?.at(-1);
    return el(
      "div.row",
      {
        id: `option-${index}`,
        role: "option",
        "aria-selected": "false",
        "aria-posinset": index + 1,
        "aria-setsize": this.#entries.length,
        "data-state": entry.state,
      },
      el("p.text", { dir: "auto" }, marked(entry.text, this.#terms)),
      el(
        "p.meta",
        {},
        kindTag(entry),
        badges(entry),
        entry.ts > 0 && el("span", {}, DATE.format(entry.ts)),
        entry.group === "miss" && el("span", {}, `${entry.scoreName} ${entry.score.toFixed(2)}`),
        earlier && el("span.earlier", {}, `replaces “${earlier.text}”`),
      ),
    );
  }
}
