"use strict";

// Text and elements. Strings only ever become text nodes, so nothing that was said is read as HTML.

const byId = (id) => document.getElementById(id);

/** An element, such as `el("p.quiet", {title}, "text")`. Children that are false or empty are left out. */
function el(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key, value);
    else if (value !== undefined) element.setAttribute(key, value);
  }
  return fill(element, ...children);
}

function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

const NUMBER = new Intl.NumberFormat("en");
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const counted = (count, one, many = one + "s") => `${NUMBER.format(count)} ${count === 1 ? one : many}`;

/** Text as it is compared: without case or accents. */
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ς", "σ");

const termsOf = (query) => fold(query).split(/\s+/).filter(Boolean).map((term) => term.replace(/^id:(?=.)/, ""));

/** The text as nodes, with each of the folded terms marked. */
function marked(text, terms) {
  if (!terms.length) return [text];
  // Folding changes lengths, so each folded letter notes the character that it came from.
  const characters = text.match(/\P{M}\p{M}*|\p{M}+/gu) ?? [];
  const pieces = characters.map(fold);
  const origins = pieces.flatMap((piece, index) => Array(piece.length).fill(index));
  const folded = pieces.join("");
  const hit = characters.map(() => false);
  for (const term of terms) {
    for (let at = folded.indexOf(term); at >= 0; at = folded.indexOf(term, at + 1)) {
      hit.fill(true, origins[at], origins[at + term.length - 1] + 1);
    }
  }
  const nodes = [];
  for (let start = 0, end = 1; end <= characters.length; end++) {
    if (hit[end] !== hit[start]) {
      const run = characters.slice(start, end).join("");
      nodes.push(hit[start] ? el("mark", {}, run) : run);
      start = end;
    }
  }
  return nodes;
}

/** Terms that find a row's words in its exchange, though the row has lost their markup. */
function phrasesOf(text) {
  const words = termsOf(text);
  const length = Math.min(4, words.length);
  return length ? words.slice(length - 1).map((_, at) => words.slice(at, at + length).join(" ")) : [];
}
