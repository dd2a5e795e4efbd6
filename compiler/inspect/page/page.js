// The behaviour of the page that `lowgo explain --html` writes. Page.cpp describes its data.
// Users' text is only ever added as text nodes.
"use strict";

const [indexBlock, ...codeBlocks] = document.querySelectorAll('script[type="application/json"]');
const index = JSON.parse(indexBlock.textContent);
const byId = (id) => document.getElementById(id);

/** A line's `row` is the source line that it comes from, counted from the function's first. */
const noRow = -1;
const lineHeight = 18;
const spareLines = 30;

/** What is on show: a function from the index, its listings, and the chosen row. */
const shown = { func: null, code: null, row: noRow };

// Pieces of text.

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** Shows control characters, and those that reorder text, as Go would escape them. */
function visible(text) {
  const escape = (letter) => "\\u" + letter.charCodeAt(0).toString(16).padStart(4, "0");
  return text.replace(/(?!\t)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, escape);
}

const faint = (text) => make("span", "faint", visible(text));
const quoted = (text) => make("code", "", visible(text));
const spellPlace = (place) => `${place.file.slice(place.file.lastIndexOf("/") + 1)}:${place.line}`;
const costOf = (site) => index.lowerings[site.lowering].cost;

function badge(site) {
  const element = make("span", `badge cost-${costOf(site)}`, site.lowering);
  element.title = site.reason;
  return element;
}

const runtimeNames =
  /\b(?:lowgo_)?(?:select(?:go|nb\w+)|chan(?:send|recv)\d|defer(?:Bits|proc\w*|return|head|unwind|rangefunc))\b/;
const goKeywords =
  /\b(?:break|case|chan|continue|default|defer|else|for|func|go|goto|if|range|return|select|switch|var)\b/;

/** A pattern with a named group for each class of token. */
function tokenPattern(classes) {
  return new RegExp(Object.entries(classes).map(([name, { source }]) => `(?<${name}>${source})`).join("|"), "g");
}

const goTokens = tokenPattern({
  comment: /\/\/.*/,
  string: /"(?:[^"\\]|\\.)*"|`[^`]*`|'(?:[^'\\]|\\.)'/,
  runtime: runtimeNames,
  keyword: goKeywords,
});
const machineTokens = tokenPattern({ runtime: runtimeNames, keyword: /^\S.*:$|\b(?:define|callq?|invoke|retq?)\b/ });

function highlight(text, pattern) {
  const parts = [];
  let done = 0;
  for (const match of text.matchAll(pattern)) {
    const className = Object.keys(match.groups).find((name) => match.groups[name] !== undefined);
    parts.push(text.slice(done, match.index), make("span", className, match[0]));
    done = match.index + match[0].length;
  }
  return make("span", "text", ...parts, text.slice(done));
}

/** Where a key moves to in a list, or undefined if it is no such key. */
function moveFor(key, from, count) {
  const page = 20;
  const moves = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -count, End: count };
  return key in moves && count > 0 ? Math.max(0, Math.min(count - 1, from + moves[key])) : undefined;
}

// The panes.

/** One listing. Only the lines in view are in the document, so its length does not matter. */
class Pane {
  lines = [];
  cursor = 0;

  constructor(id, tokens, linesOf, decorate = () => {}) {
    Object.assign(this, { tokens, linesOf, decorate, view: byId(id) });
    this.spacer = make("div", "");
    this.rows = make("div", "rows");
    this.view.append(this.spacer, this.rows);
    this.view.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.view);
    this.view.addEventListener("click", (event) => {
      const line = event.target.closest(".line");
      if (line && getSelection().isCollapsed) this.choose(Number(line.dataset.index));
    });
    this.view.addEventListener("keydown", (event) => {
      const target = moveFor(event.key, this.cursor, this.lines.length);
      if (target === undefined) return;
      event.preventDefault();
      this.choose(target);
    });
  }

  load() {
    this.lines = this.linesOf(shown.code);
    this.cursor = 0;
    this.spacer.style.height = `${this.lines.length * lineHeight}px`;
    this.rows.replaceChildren();
    this.view.scrollTo(0, 0);
  }

  choose(position) {
    this.cursor = position;
    this.scrollToCursor(0);
    chooseRow(this.lines[position][0], this);
  }

  /** Goes to the chosen row's call of the runtime, or else to its first counterpart. */
  follow() {
    const isCounterpart = ([row]) => row !== noRow && row === shown.row;
    const call = this.lines.findIndex((line) => isCounterpart(line) && runtimeNames.test(line[1]));
    const position = call >= 0 ? call : this.lines.findIndex(isCounterpart);
    if (position < 0) return;
    this.cursor = position;
    this.scrollToCursor(this.view.clientHeight / 3);
  }

  scrollToCursor(margin) {
    const top = this.cursor * lineHeight;
    const lowest = top + lineHeight + margin - this.view.clientHeight;
    if (this.view.scrollTop > top) this.view.scrollTop = top - margin;
    else if (this.view.scrollTop < lowest) this.view.scrollTop = margin > 0 ? top - margin : lowest;
  }

  draw() {
    const first = Math.max(0, Math.floor(this.view.scrollTop / lineHeight) - spareLines);
    const count = Math.ceil(this.view.clientHeight / lineHeight) + 2 * spareLines;
    const lines = this.lines.slice(first, first + count);
    this.rows.style.top = `${first * lineHeight}px`;
    this.rows.replaceChildren(...lines.map((line, offset) => this.drawLine(line, first + offset)));
    this.view.setAttribute("aria-activedescendant", `${this.view.id}-${this.cursor}`);
  }

  drawLine([row, text], position) {
    const line = make("div", "line", highlight(visible(text), this.tokens));
    line.id = `${this.view.id}-${position}`;
    line.role = "option";
    line.ariaSelected = position === this.cursor;
    line.dataset.index = position;
    line.dataset.number = row === noRow ? "" : shown.func.line + row;
    line.classList.toggle("marked", row !== noRow && row === shown.row);
    this.decorate(line, row);
    return line;
  }
}

const sitesAt = (row) => shown.func.sites.filter((site) => site.row === row);

function decorateSource(line, row) {
  line.classList.toggle("blamed", sitesAt(shown.row).some((site) => site.blamedRows.includes(row)));
  for (const site of sitesAt(row)) line.append(badge(site), make("span", "aside", site.counts?.total ?? site.reason));
  for (const site of shown.func.sites)
    for (const counted of site.counts?.cases ?? [])
      if (counted.row === row) line.append(make("span", "aside", counted.text));
}

const llvmPane = new Pane("llvm", machineTokens, (code) => code[byId("isOptimized").checked ? "optimized" : "generated"]);
const panes = [
  new Pane("source", goTokens, (code) => code.source.map((text, row) => [row, text]), decorateSource),
  new Pane("lowered", goTokens, (code) => code.lowered),
  llvmPane,
  new Pane("assembly", machineTokens, (code) => code.assembly),
];

/** Marks a row everywhere. The pane that it was chosen in stays where it is. */
function chooseRow(row, origin) {
  shown.row = row;
  for (const pane of panes) {
    if (pane !== origin) pane.follow();
    pane.draw();
  }
  drawDetail();
  const [site] = sitesAt(row);
  if (origin && site) markEntry(listed.findIndex((entry) => entry.site === site));
}

function showFunction(func) {
  if (shown.func === func) return;
  shown.func = func;
  shown.code = JSON.parse(codeBlocks[index.functions.indexOf(func)].textContent);
  for (const pane of panes) pane.load();
}

// The explanation.

function describeCounts({ counts }, add) {
  if (!index.hasCounts) return;
  add("Counted", counts?.total ?? "never ran");
  for (const counted of counts?.cases ?? []) {
    const share = Object.assign(make("meter", ""), { max: counts.reached, value: counted.wins });
    add("", share, " ", quoted(counted.source), " ", counted.text);
  }
}

function describeSite(site) {
  const list = make("dl", "");
  const add = (term, ...parts) => list.append(make("dt", "", term), make("dd", "", ...parts));
  add(site.statement, badge(site), " ", index.lowerings[site.lowering].meaning);
  add("Why", visible(site.reason));
  for (const note of site.notes ?? []) add("", faint(spellPlace(note)), " ", quoted(note.source), " ", visible(note.text));
  for (const reason of site.also ?? []) add("Also", visible(reason));
  if (site.statement !== "allocation") describeCounts(site, add);
  if (site.advice) add("Cheaper", visible(site.advice));
  const slots = site.cases?.flatMap((slot, position) => [faint(`[${position}] `), quoted(slot.source), " "]);
  if (slots) add("scase", ...slots);
  return list;
}

function drawDetail() {
  const place = { file: shown.func.file, line: shown.func.line + Math.max(0, shown.row) };
  const sites = sitesAt(shown.row).map(describeSite);
  const hint = faint("Choose a line in any pane to mark its counterparts, or a line with a badge to see why.");
  const heading = make("h2", "", visible(shown.func.name), " ", faint(spellPlace(place)));
  byId("detail").replaceChildren(heading, ...(sites.length > 0 ? sites : [hint]));
}

// The list: every site, and then the functions that have none.

function newEntry(func, site, position) {
  const heading = site ? [badge(site), " ", faint(spellPlace(site))] : [faint(spellPlace(func))];
  if (site?.counts) heading.push(faint(` ×${site.counts.reached.toLocaleString("en")}`));
  const element = make("div", "entry", make("div", "", ...heading), make("div", "", visible(func.name)));
  element.id = `entry-${position}`;
  element.role = "option";
  const words = [func.name, spellPlace(site ?? func), site?.statement, site?.lowering, site?.source, site?.reason];
  return { func, site, element, words: words.join(" ").toLowerCase() };
}

const entries = [
  ...index.functions.flatMap((func) => func.sites.map((site) => [func, site])),
  ...index.functions.filter((func) => func.sites.length === 0).map((func) => [func, null]),
].map(([func, site], position) => newEntry(func, site, position));

/** The entries that pass the filter, and the position of the chosen one among them. */
let listed = [];
let chosen = -1;

const weights = {
  source: () => 0,
  cost: (site) => costOf(site) + 1,
  reached: (site) => site.counts?.reached ?? 0,
  parked: (site) => site.counts?.parked ?? 0,
};

function markEntry(position) {
  if (position < 0) return;
  listed[chosen]?.element.removeAttribute("aria-selected");
  chosen = position;
  const { element } = listed[chosen];
  element.ariaSelected = true;
  element.scrollIntoView({ block: "nearest" });
  byId("entries").setAttribute("aria-activedescendant", element.id);
}

function chooseEntry(position) {
  const entry = listed[position];
  if (!entry) return;
  markEntry(position);
  showFunction(entry.func);
  chooseRow(entry.site?.row ?? noRow);
}

function applyFilter() {
  const words = byId("filter").value.toLowerCase().split(/\s+/);
  const kind = byId("kind").value;
  const isOfKind = ({ site }) => !kind || kind === site?.statement || kind === site?.lowering;
  const weigh = ({ site }) => (site ? weights[byId("order").value](site) : 0);
  listed[chosen]?.element.removeAttribute("aria-selected");
  listed = entries.filter((entry) => isOfKind(entry) && words.every((word) => entry.words.includes(word)));
  listed.sort((left, right) => weigh(right) - weigh(left));

  const elements = new DocumentFragment();
  for (const entry of listed) elements.append(entry.element);
  byId("entries").replaceChildren(elements);
  const sitesIn = (list) => list.filter((entry) => entry.site).length;
  byId("tally").textContent = `${sitesIn(listed)} of ${sitesIn(entries)} sites`;
  chooseEntry(0);
}

// The controls.

function moveInList(event) {
  const target = moveFor(event.key, chosen, listed.length);
  if (target === undefined) return;
  event.preventDefault();
  chooseEntry(target);
}

const shortcuts = {
  "/": () => byId("filter").focus(),
  n: () => chooseEntry(chosen + 1),
  p: () => chooseEntry(chosen - 1),
  ...Object.fromEntries(panes.map((pane, position) => [position + 1, () => pane.view.focus()])),
};

function switchTheme() {
  const root = document.documentElement.dataset;
  const isDark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = isDark ? "light" : "dark";
}

function connectControls() {
  for (const id of ["filter", "kind", "order"]) byId(id).addEventListener("input", applyFilter);
  byId("theme").addEventListener("click", switchTheme);
  byId("isOptimized").addEventListener("change", () => {
    if (!shown.func) return;
    llvmPane.load();
    chooseRow(shown.row);
  });
  byId("entries").addEventListener("keydown", moveInList);
  byId("entries").addEventListener("click", (event) => {
    chooseEntry(listed.findIndex((entry) => entry.element.contains(event.target)));
  });
  byId("filter").addEventListener("keydown", (event) => {
    if (event.key === "Enter" || event.key === "Escape") byId("entries").focus();
    else if (event.key.startsWith("Arrow")) moveInList(event);
  });
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.matches('input[type="search"], select');
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !(event.key in shortcuts)) return;
    event.preventDefault();
    shortcuts[event.key]();
  });
}

function start() {
  document.title = `${index.title}: lowgo explain`;
  byId("title").textContent = index.title;
  byId("summary").textContent = index.summary.join("; ");
  const sites = index.functions.flatMap((func) => func.sites);
  const kinds = new Set([...sites.map((site) => site.statement), ...sites.map((site) => site.lowering)]);
  byId("kind").append(new Option("All kinds", ""), ...[...kinds].map((kind) => new Option(kind)));
  if (!index.hasCounts) for (const option of document.querySelectorAll("option.counted")) option.remove();
  connectControls();
  applyFilter();
}

start();
