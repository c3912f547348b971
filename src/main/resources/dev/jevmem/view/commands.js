
// Commands to copy into a terminal.

/**
 * One word for sh, bash, zsh or fish, whatever the text. Quotes and backslashes go between double
 * quotes, since the shells disagree on them inside single ones.
 */
function shellWord(text) {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  if (/^\w[\w-]*$/.test(line)) return line;
  const quote = (run) => (/['‘-‛\\]/.test(run) ? `"${run.replaceAll("\\", "\\\\")}"` : `'${run}'`);
  return (line.match(/['‘-‛\\]+|[^'‘-‛\\]+/g) ?? [""]).map(quote).join("");
}

function commandLine(verb, text, options = "") {
  const word = shellWord(text);
  return word.startsWith("'-") ? `jevmem ${verb}${options} -- ${word}` : `jevmem ${verb} ${word}${options}`;
}

async function copy(code, button) {
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(code);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

/** A command under its label. `line` is asked again whenever one of the controls changes. */
function command(label, verb, line, ...controls) {
  const code = el("code", {}, line());
  const button = el(
    "button.plain",
    { type: "button", "data-verb": verb, title: `Copy the ${verb} command`, "aria-live": "polite", click: () => copy(code, button) },
    "Copy",
  );
  return el(
    "div.command",
    { role: "group", "aria-label": label, input: () => (code.textContent = line()) },
    el("div.label", {}, el("span", {}, label), controls),
    el("div.line", {}, code, button),
  );
}

const fixedCommand = (label, verb, text) => command(label, verb, () => commandLine(verb, text));

function kindMenu(first, except) {
  const kinds = [...KINDS.keys()].filter((kind) => kind !== except);
  const options = kinds.map((kind) => el("option", { value: kind }, `make it ${/^a/.test(kind) ? "an" : "a"} ${kind}`));
  return el("select", { "aria-label": "What should become of it" }, el("option", { value: "" }, first), options);
}

function wrongCommand(label, id, menu) {
  return command(label, "wrong", () => commandLine("wrong", id, menu.value && ` --should-be ${menu.value}`), menu);
}

function missedCommand(label, text) {
  const words = el("textarea", { "aria-label": "The row's words", rows: 2, dir: "auto" }, text);
  return command(label, "missed", () => commandLine("missed", words.value), words);
}

function commandsFor(entry) {
  if (entry.group === "miss") {
    return [
      missedCommand("It should be remembered, in these words", entry.text),
      wrongCommand("Or let jevmem find the words", entry.id, kindMenu("save the turn")),
      fixedCommand("It was right to skip it", "right", entry.id),
    ];
  }
  return [
    fixedCommand("It was right to save this", "right", entry.id),
    wrongCommand("It was wrong", entry.id, kindMenu("remove the row", entry.kind)),
    entry.state === "live" && (entry.stale || entry.kind === "todo") && fixedCommand("It no longer holds", "forget", entry.id),
  ];
}
