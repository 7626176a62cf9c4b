// Builds the page's elements. Names and source reach the page only as text
// nodes and attribute values, never as markup.
"use strict";

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
const main = document.querySelector("main");

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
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
const faint = (...text) => html("p", { class: "faint" }, text);
const greatest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);

/** A click anywhere in a row follows its first link. */
function table(headings, rows) {
  const follow = (event) => getSelection().isCollapsed && !event.target.closest("a") &&
    event.target.closest("tr")?.querySelector("a")?.click();
  const row = (tag, cells) => html("tr", {}, cells.map((cell) => html(tag, {}, cell)));
  return html("table", { onclick: follow }, row("th", headings), rows.map((cells) => row("td", cells)));
}

/** Draws the first items, and a button for more. */
function paged(items, draw, limit = 200) {
  const shown = html("div", {}, draw(items.slice(0, limit)));
  if (items.length > limit)
    shown.append(html("button", { onclick: () => shown.replaceWith(paged(items, draw, 4 * limit)) },
      `Show more of ${whole(items.length)}`));
  return shown;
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

/** Shows a figure of stock clang's beside Layline's. */
function change(name, { before, after }, key, show = rough) {
  const percent = Math.round(100 * (after[key] / before[key] - 1));
  return html("div", {}, html("dt", {}, name),
    html("dd", {}, `${show(before[key])} → ${show(after[key])}`, Number.isFinite(percent) && percent !== 0 &&
      html("span", { class: percent < 0 ? "good" : "faint" }, ` ${percent < 0 ? "−" : "+"}${Math.abs(percent)}%`)));
}
