// The list of functions, the tables, and the address that chooses among them.

// A function's address is its symbol, and a number if that repeats.
const bySymbol = groupBy(report.functions, (f) => [f.symbol]);
for (const [symbol, namesakes] of bySymbol)
  namesakes.forEach((f, index) => {
    f.anchor = `#f=${encodeURIComponent(symbol)}${index ? `&${index + 1}` : ""}`;
  });
report.wrongGuesses?.forEach((wrong, index) => Object.assign(wrong, { index, origin: report.wrongOrigins[index] }));

function showTable(title, text, ...content) {
  main.replaceChildren(html("header", {}, html("h2", {}, title), faint(text)),
    html("div", { class: "panes" }, html("div", { class: "code" }, content)));
}

function showOverview() {
  showTable("Against stock clang", report.wrongGuesses ? "In the profiled run."
    : "By estimated frequencies, which are the same for both builds. Only their ratios mean much.",
  html("dl", {}, change("Jumps taken", report, "jumps"), change("Calls", report, "calls"),
    change("Instructions", report, "instructions"), change("Bytes of code", report, "bytes", whole)),
  !report.functions.length && html("p", {}, "No function has a branch to lay out."),
  section("Files that did not compile, and are left out", report.failed, ["File"], (file) => [file], true),
  section("What the reasons for guesses mean", Object.entries(report.reasons), ["Reason", "Meaning"],
    (cells) => cells, true));
}

function showDecisions() {
  const all = report.functions.flatMap((f) => f.decisions.map((d) => ({ ...d, f }))).sort((a, b) => b.cost - a.cost);
  const spent = (decisions) => whole(decisions.reduce((sum, d) => sum + d.cost, 0));
  const kinds = { Inlined: "Calls inlined", LoopCopied: "Loops copied", Promoted: "Locations kept in registers",
    Division: "Divisions replaced" };
  showTable("Inlining and the budget",
    `The budget was ${whole(report.budget)} instructions, and more for each function that lost its last call. ` +
    `Layline added ${spent(all)}. What LLVM's own inliner did is not listed.`,
    table(["Kind", "Count", "Instructions"], [...groupBy(all, (d) => [d.kind])].map(([kind, own]) =>
      [kinds[kind] ?? kind, whole(own.length), spent(own)])),
    paged(all, (some) => table(["Instructions", "Where", "What"], some.map((d) => [
      whole(d.cost),
      html("a", { href: d.f.anchor + (isInSource(d.f, d.location) ? `&line=${d.location.line}` : "") },
        place(d.location) || d.f.name), d.text]))));
}

function showWrongGuesses() {
  // Of the functions that hold a copy of a branch, show the one where it runs most.
  const holders = new Map(report.wrongOrigins.map((origin) => [origin, { runs: -1 }]));
  for (const f of report.functions)
    for (const [origin, , , runs] of f.newBlocks)
      if (holders.get(origin)?.runs < runs * f.weight) holders.set(origin, { f, runs: runs * f.weight });
  const link = (wrong) => {
    const f = holders.get(wrong.origin).f ?? bySymbol.get(wrong.symbol)?.[0];
    return f ? html("a", { href: `${f.anchor}&wrong=${wrong.index + 1}` }, place(wrong.location)) : place(wrong.location);
  };
  showTable("Wrong guesses", "Where the profile contradicts the estimate, the costliest first. " +
    "Each fix was compiled, and seen to take effect.",
  paged(report.wrongGuesses, (some) => table(["Branch", "Run", "Reason for the guess", "Fix"], some.map((wrong) => [
    [link(wrong), html("br"), html("code", {}, wrong.source)], describeMiss(wrong),
    `${wrong.reason}: ${report.reasons[wrong.reason]}`, describeFix(wrong)]))));
}

let shown;

function markShown() {
  for (const row of byId("list").querySelectorAll("a"))
    row.ariaCurrent = row.getAttribute("href") === shown?.anchor ? "true" : null;
}

function showList() {
  const wanted = byId("filter").value.trim().toLowerCase();
  // The very name comes first, then names that have it, then symbols and paths.
  const rank = (f) => {
    const name = f.name.toLowerCase(), stem = name.split("(")[0];
    return [!wanted || stem === wanted || stem.endsWith(`::${wanted}`), stem.includes(wanted), name.includes(wanted),
      `${f.symbol} ${place(f.location)}`.toLowerCase().includes(wanted)].indexOf(true);
  };
  const ranked = groupBy(report.functions, (f) => [rank(f)]);
  const matches = [0, 1, 2, 3].flatMap((each) => ranked.get(each) ?? []);
  byId("list").replaceChildren(paged(matches, (some) => some.map((f) =>
    html("a", { class: "row", href: f.anchor, title: f.name }, html("span", {}, f.name),
      html("span", {}, rough(Math.round(100 * f.weight * (f.before.jumps - f.after.jumps)) / 100 + 0))))));
  markShown();
}

function show() {
  const address = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  const symbol = address.get("f"), number = [...address.keys()].find(Number) ?? 1;
  shown = location.hash ? bySymbol.get(symbol)?.[number - 1] : report.functions[0];
  if (shown) {
    const view = new FunctionView(shown), wrong = report.wrongGuesses?.[address.get("wrong") - 1];
    if (wrong) view.showWrongGuess(wrong);
    else if (address.has("line")) view.showLine(Number(address.get("line")));
  } else if (address.has("decisions")) {
    showDecisions();
  } else if (address.has("wrong-guesses") && report.wrongGuesses) {
    showWrongGuesses();
  } else if (address.has("overview") || !location.hash) {
    showOverview();
  } else {
    showTable("Not found", symbol === null ? "This report has no such page."
      : `This report has no function “${symbol}”. It may have been inlined, or have no branches.`);
  }
  markShown();
}

byId("totals").textContent = `Changed the layout of ${whole(report.functions.filter((f) => !f.kept).length)} ` +
  `of ${whole(report.functions.length)} functions.` +
  (report.failed.length ? ` ${report.failed.length} file(s) did not compile.` : "");
byId("measure").textContent = report.wrongGuesses ? "Jumps saved" : "Jumps saved per call";
if (report.wrongGuesses) {
  byId("wrong").textContent = `Wrong guesses (${whole(report.wrongGuesses.length)})`;
  byId("wrong").hidden = false;
}
byId("filter").addEventListener("input", showList);
addEventListener("hashchange", show);
showList();
show();
