// Draws the report, one function at a time. Names and source reach the page
// only as text nodes, never as markup.
"use strict";

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
const main = document.querySelector("main");

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    element.setAttribute(name, value);
  for (const child of children.flat(2))
    if (child) element.append(child);
  return element;
}
const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const whole = new Intl.NumberFormat("en").format;
const rough = new Intl.NumberFormat("en", { maximumSignificantDigits: 3, notation: "compact" }).format;
const place = (at) => (at ? `${at.file}:${at.line}` : "");
const nameOf = (block) => `#${block.origin}${block.id === block.origin ? "" : "′"}`;
const saved = (f) => Math.round(100 * (f.before.jumps - f.after.jumps)) / 100;

function table(headings, rows) {
  const row = (tag, cells) => html("tr", {}, cells.map((cell) => html(tag, {}, cell)));
  return html("table", {}, row("th", headings), rows.map((cells) => row("td", cells)));
}

/** Colours a share of the hottest block's frequency, over three decades. */
function heat(share) {
  const t = Math.max(0, 1 + Math.log10(share) / 3) ** 1.5 || 0;
  return `hsl(${52 - 44 * t} ${25 + 70 * Math.sqrt(t)}% ${88 - 26 * t}%)`;
}

/** Ties together the elements that show one block: pointing at one marks all. */
class Links {
  groups = new Map();

  add(element, ids) {
    for (const id of ids) {
      if (!this.groups.has(id)) this.groups.set(id, []);
      this.groups.get(id).push(element);
    }
    const mark = (on) => () => {
      for (const id of ids)
        for (const other of this.groups.get(id)) other.classList.toggle("on", on);
    };
    element.addEventListener("mouseenter", mark(true));
    element.addEventListener("mouseleave", mark(false));
    return element;
  }
}

// The drawing's measures, in pixels, but for the cache line's bytes.
const Top = 36, Margin = 34, Arcs = 96, Column = 80, Between = 64, CacheLine = 64;
const MinScale = 0.75;
const Width = Margin + 2 * (Arcs + Column) + Between + 8;

/** Draws an arc that bulges to the left for side -1, and to the right for 1. */
function drawJump(x, side, from, to, share, label) {
  const reach = side * Math.min(1.3 * (Arcs - 6), 12 + 5 * Math.sqrt(Math.abs(to - from)));
  const weight = Math.sqrt(share) || 0, tip = 4 + 3 * weight;
  return svg("g", { class: to < from ? "jump backward" : "jump", opacity: 0.22 + 0.7 * weight },
    svg("title", {}, label),
    svg("path", {
      d: `M${x} ${from}C${x + reach} ${from} ${x + reach} ${to} ${x + side * tip} ${to}`,
      "stroke-width": 0.6 + 3.4 * weight,
    }),
    svg("path", { class: "tip", d: `M${x} ${to}l${side * (tip + 1)} ${-0.7 * tip}v${1.4 * tip}z` }));
}

function drawColumn(view, blocks, title, x, side) {
  const { y, links } = view;
  const targets = new Map(blocks.map((b) => [b.id, b]));
  const boxes = blocks.map((b) => {
    const height = y(b.size) - Top, name = nameOf(b);
    const box = svg("g", { class: "block" },
      svg("title", {}, `Block ${name}: ${b.size} bytes at offset ${b.offset}, ` +
        `${rough(b.runs)} runs per call` + (b.lines.length ? `\nLines ${b.lines.join(", ")}` : "")),
      svg("rect", { x, y: y(b.offset), width: Column, height, fill: view.colour(b.runs) }),
      height >= 10 && svg("text", { x: x + Column / 2, y: y(b.offset + b.size / 2) },
        b.lines.length ? `${name} · ${b.lines[0]}` : name));
    box.addEventListener("click", () =>
      byId(`line-${b.lines[0]}`)?.scrollIntoView({ block: "center" }));
    return links.add(box, [b.origin]);
  });
  const arcs = blocks.flatMap((b) => b.jumps.map(([to, taken]) => links.add(
    drawJump(side < 0 ? x : x + Column, side, y(b.offset + b.size) - 2, y(targets.get(to).offset) + 2,
      taken / view.busiest,
      `To ${nameOf(targets.get(to))}, taken ${rough(taken)} times per call`), [b.origin])));
  return svg("g", {}, svg("text", { class: "title", x: x + Column / 2, y: 22 }, title), arcs, boxes);
}

function drawLayouts(view, bytes) {
  const { before, after, y } = view;
  const left = Margin + Arcs, right = left + Column + Between;
  const cacheLines = [];
  for (let offset = 0; offset <= bytes; offset += CacheLine)
    cacheLines.push(
      svg("line", { class: "cache", x1: Margin + 4, x2: Width - 8, y1: y(offset), y2: y(offset) }),
      svg("text", { x: Margin, y: y(offset) + 3, "text-anchor": "end" }, `${offset}`));
  const ribbons = after.map((b) => {
    const old = before[b.origin], from = left + Column, middle = from + Between / 2;
    const curve = (y0, x1, y1) => `C${middle} ${y0} ${middle} ${y1} ${x1} ${y1}`;
    const oldEnd = y(old.offset + old.size), end = y(b.offset + b.size);
    return view.links.add(svg("path", {
      class: "ribbon", fill: view.colour(b.runs),
      d: `M${from} ${y(old.offset)}${curve(y(old.offset), right, y(b.offset))}` +
        `V${end}${curve(end, from, oldEnd)}z`,
    }), [b.origin]);
  });
  return svg("svg", { width: Width, height: y(bytes) + 16, "aria-label": "The old and the new order" },
    cacheLines, ribbons,
    drawColumn(view, before, "LLVM", left, -1), drawColumn(view, after, "Layline", right, 1));
}

function groupBy(items, keysOf) {
  const groups = new Map();
  for (const item of items)
    for (const key of keysOf(item)) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(item);
    }
  return groups;
}

function describeGuess(guess) {
  const to = !guess.to ? "" : guess.to.file === guess.location?.file
    ? ` to line ${guess.to.line}` : ` to ${place(guess.to)}`;
  return `${Math.round(10 * guess.percent) / 10}%${to} · ${guess.reason}`;
}

const isInSource = (f, at) => f.source && at?.file === f.location.file &&
  at.line >= f.location.line && at.line < f.location.line + f.source.length;

function drawSource(f, view) {
  if (!f.source?.length) return html("p", { class: "faint" }, "The source is not available.");
  const blocksAt = groupBy([...view.before, ...view.after], (b) => b.lines);
  const guessesAt = groupBy(f.branches, (g) => (isInSource(f, g.location) ? [g.location.line] : []));
  return f.source.map((text, index) => {
    const line = f.location.line + index, blocks = blocksAt.get(line) ?? [];
    const number = html("span", {}, `${line}`);
    if (blocks.length) number.style.borderColor = view.colour(greatest(blocks.map((b) => b.runs)));
    const guesses = [...new Set(guessesAt.get(line)?.map(describeGuess))];
    return view.links.add(
      html("div", { class: "line", id: `line-${line}` }, number,
        html("span", {}, text, guesses.map((guess) => html("span", { class: "guess" }, guess)))),
      blocks.map((b) => b.origin));
  });
}

function drawOtherGuesses(f) {
  const others = f.branches.filter((g) => !isInSource(f, g.location));
  return others.length > 0 && html("details", f.after ? {} : { open: "" },
    html("summary", {}, `${f.source?.length ? "Branches inlined from elsewhere" : "Branches"} (${others.length})`),
    table(["Branch", "Guess"], others.map((g) => [place(g.location), describeGuess(g)])));
}

function drawFigures(f) {
  const figure = (name, ...value) => html("div", {}, html("dt", {}, name), html("dd", {}, value));
  const change = (key, show) => `${show(f.before[key])} → ${show(f.after[key])}`;
  const percent = Math.round((100 * saved(f)) / f.before.jumps);
  return html("dl", {},
    figure("Jumps taken per call", change("jumps", rough),
      percent > 0 && html("span", { class: "good" }, ` −${percent}%`)),
    figure("Score per call", change("score", rough)),
    figure("Gap to the best order", f.gapPercent ? `at most ${rough(f.gapPercent)}%` : "none"),
    figure("Bytes", change("bytes", whole)));
}

function drawLegend() {
  const key = (kind, text, style = "") => html("span", {}, html("i", { class: kind, style }), text);
  const scale = [0.001, 0.01, 0.1, 1].map(heat).join();
  return html("footer", {},
    key("heat", "cold to hot", `background: linear-gradient(90deg, ${scale})`),
    key("forward", "jump forward"), key("backward", "jump back"), key("cache", "cache line"),
    html("span", {}, "#block · source line; ′ marks a copy"), html("span", {}, "Frequencies are estimates"));
}

const greatest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);

function showFunction(f) {
  main.replaceChildren(html("header", {},
    html("h2", { title: f.symbol }, f.name),
    html("p", { class: "faint" }, place(f.location)),
    f.kept && html("p", {}, `LLVM's layout was kept: ${f.kept}.`),
    f.after && drawFigures(f)));
  const panes = main.appendChild(html("div", { class: "panes" }));
  if (!f.after) return panes.append(html("div", { class: "code" }, drawOtherGuesses(f)));
  main.append(drawLegend());

  const unpack = ([id, origin, offset, size, runs, lines, ...jumps]) =>
    ({ id, origin, offset, size, runs, lines, jumps });
  const before = f.oldBlocks.map(unpack), after = f.newBlocks.map(unpack), all = [...before, ...after];
  const bytes = Math.max(f.before.bytes, f.after.bytes);
  const hottest = greatest(all.map((b) => b.runs));
  // Fill the pane if that leaves the blocks large enough to tell apart.
  const scale = Math.min(6, Math.max(MinScale, (panes.clientHeight - Top - 18) / bytes));
  if (scale > MinScale) window.onresize = showChosen;
  const view = {
    before, after, links: new Links(),
    y: (offset) => Top + offset * scale,
    colour: (runs) => heat(runs / hottest),
    busiest: greatest(all.flatMap((b) => b.jumps.map(([, taken]) => taken))),
  };
  panes.append(html("div", { class: "drawing" }, drawLayouts(view, bytes)),
    html("div", { class: "code" }, drawSource(f, view), drawOtherGuesses(f)));
}

function showWrongGuesses() {
  const rows = report.wrongGuesses.map((w) => [
    place(w.location), describeGuess(w), `${whole(w.count)} times`,
    `line ${w.actual.line}, ${whole(w.actualCount)} times`,
    `${w.hint} at ${place(w.hintAt)}`]);
  main.replaceChildren(
    html("header", {}, html("h2", {}, "Wrong guesses"),
      html("p", { class: "faint" }, "Where the profile contradicts the estimate, the costliest first.")),
    html("div", { class: "panes" }, html("div", { class: "code" },
      table(["Branch", "Guess", "Taken", "Taken most", "Fix"], rows))));
}

// A function's address in the page is its symbol, and a number if that repeats.
const byAnchor = new Map();
for (const [symbol, namesakes] of groupBy(report.functions, (f) => [f.symbol]))
  namesakes.forEach((f, index) => {
    f.anchor = `#f=${encodeURIComponent(symbol).replaceAll("'", "%27")}${index ? `&${index + 1}` : ""}`;
    byAnchor.set(f.anchor, f);
  });
const chosen = () => location.hash === byId("wrong").hash && report.wrongGuesses
  ? null : byAnchor.get(location.hash) ?? report.functions[0];

function markChosen() {
  const anchor = chosen()?.anchor;
  for (const row of byId("list").children)
    row.ariaCurrent = anchor && row.getAttribute("href") === anchor ? "true" : null;
}

function showList(limit = 200) {
  const wanted = byId("filter").value.toLowerCase();
  const matches = report.functions.filter((f) =>
    `${f.name} ${f.symbol} ${place(f.location)}`.toLowerCase().includes(wanted));
  const list = byId("list");
  list.replaceChildren(...matches.slice(0, limit).map((f) =>
    html("a", { class: "row", href: f.anchor, title: f.name }, html("span", {}, f.name),
      f.kept ? html("span", { class: "faint" }, "kept") : html("span", {}, rough(saved(f))))));
  if (matches.length > limit)
    list.appendChild(html("button", {}, `Show more of ${whole(matches.length)}`))
      .addEventListener("click", () => showList(4 * limit));
  markChosen();
}

function showChosen() {
  const f = chosen();
  window.onresize = null;
  if (f) showFunction(f);
  else if (report.wrongGuesses) showWrongGuesses();
  else main.replaceChildren(html("header", {}, "No function has a branch to lay out."));
  markChosen();
}

byId("totals").textContent = `Changed ${whole(report.functions.filter((f) => !f.kept).length)} ` +
  `of ${whole(report.functions.length)} functions with branches.`;
if (report.wrongGuesses) {
  byId("wrong").textContent = `Wrong guesses (${whole(report.wrongGuesses.length)})`;
  byId("wrong").hidden = false;
}
byId("filter").addEventListener("input", () => showList());
addEventListener("hashchange", showChosen);
showList();
showChosen();
