// Shows one function: its figures, its blocks and its source, tied together.

function describeGuess(guess) {
  const to = !guess.to ? "" : guess.to.file === guess.location?.file
    ? ` to line ${guess.to.line}` : ` to ${place(guess.to)}`;
  return `${Math.round(10 * guess.percent) / 10}%${to} · ${guess.reason}`;
}

function describeFix(wrong) {
  if (wrong.hint) return [`At ${place(wrong.hintAt)}, write `, html("code", {}, wrong.hint)];
  return wrong.listEntry ? ["Add to the list: ", html("code", {}, wrong.listEntry)] : [];
}

const describeMiss = (wrong) =>
  `Went one way ${whole(wrong.actualCount)} times of ${whole(wrong.runs)}. ` +
  `The guess for that way was ${Math.round(wrong.percent)}%.`;

const isInSource = (f, at) => f.source && at?.file === f.location.file &&
  at.line >= f.location.line && at.line < f.location.line + f.source.length;

function section(title, items, headings, cellsOf, open) {
  return items.length > 0 && html("details", open ? { open: "" } : {},
    html("summary", {}, `${title} (${items.length})`), table(headings, items.map(cellsOf)));
}

class FunctionView {
  rows = new Map();
  marks = { on: [], chosen: [] };
  chosen = [];

  constructor(f) {
    this.f = f;
    this.drawing = new Drawing(f, this);
    this.blocksAt = groupBy(this.drawing.blocks, (b) => b.lines);
    const others = f.branches.filter((g) => !isInSource(f, g.location));
    const reasons = [...new Set(f.branches.map((g) => g.reason))];
    main.replaceChildren(
      html("header", {},
        html("h2", { title: f.symbol, tabindex: 0 }, f.name),
        faint(place(f.location)),
        f.kept && html("p", {}, `LLVM's order of the blocks was kept: ${f.kept}.`),
        !f.oldBlocks.length && html("p", {}, "Stock clang has inlined this function everywhere."),
        html("dl", {}, change("Jumps taken per call", f, "jumps"), change("Calls per call", f, "calls"),
          change("Instructions per call", f, "instructions"), change("Bytes", f, "bytes", whole),
          f.gapPercent > 0 && html("div", {}, html("dt", {}, "Gap to the best order"),
            html("dd", {}, `at most ${rough(f.gapPercent)}%`)))),
      html("div", { class: "panes" }, this.drawing.element,
        html("div", { class: "code" },
          section("What Layline changed", f.decisions, ["Where", "What"], (d) => [place(d.location), d.text]),
          section("What the reasons mean", reasons, ["Reason", "Meaning"], (r) => [r, report.reasons[r]]),
          this.drawSource(),
          section("Branches inlined from elsewhere", others, ["Branch", "Guess"],
            (g) => [place(g.location), describeGuess(g)], !f.source?.length))),
      drawLegend());
    // Fill the pane, if that leaves the blocks large enough to tell apart.
    this.drawing.zoomTo(Math.min(6, Math.max(0.75, this.drawing.fit)));
  }

  drawSource() {
    const { f } = this;
    if (!f.source?.length) return faint("The source is not available.");
    const byLine = (items) => groupBy(items, (each) => (isInSource(f, each.location) ? [each.location.line] : []));
    const guessesAt = byLine(f.branches), decisionsAt = byLine(f.decisions);
    return f.source.map((text, index) => {
      const line = f.location.line + index, blocks = this.blocksAt.get(line) ?? [];
      const number = html("span", {}, `${line}`);
      if (blocks.length) number.style.borderColor = this.drawing.colour(greatest(blocks.map((b) => b.runs)));
      const notes = new Map([
        ...(guessesAt.get(line) ?? []).map((g) => [describeGuess(g), report.reasons[g.reason]]),
        ...(decisionsAt.get(line) ?? []).map((d) => [d.text.split(/ into |: /)[0], d.text])]);
      const row = html("div", {
        class: "line", id: `line-${line}`, ...(blocks.length && { tabindex: 0 }),
        onclick: () => this.chooseLine(line), onkeydown: (event) => event.key === "Enter" && this.chooseLine(line),
        onmouseenter: () => this.point(blocks, [line]), onmouseleave: () => this.point([]),
      }, number, html("span", {}, text,
        [...notes].map(([note, title]) => html("span", { class: "guess", title }, note))));
      this.rows.set(line, row);
      return row;
    });
  }

  mark(kind, blocks, lines = blocks.flatMap((b) => b.lines)) {
    for (const element of this.marks[kind]) element.classList.remove(kind);
    this.marks[kind] = [...blocks.flatMap((b) => b.parts), ...lines.flatMap((line) => this.rows.get(line) ?? [])];
    for (const element of this.marks[kind]) element.classList.add(kind);
  }

  point(blocks, lines) { this.mark("on", blocks, lines); }

  choose(...choice) {
    this.chosen = choice;
    this.mark("chosen", ...choice);
  }

  /** Finds the choice again after a zoom. */
  remark() {
    if (!this.chosen.length) return;
    this.mark("chosen", ...this.chosen);
    this.drawing.reveal(this.chosen[0]);
  }

  chooseBlock(block) {
    this.choose(this.drawing.kin(block), block.lines);
    this.rows.get(block.lines.at(-1))?.scrollIntoView({ block: "center" });
  }

  chooseLine(line) {
    const blocks = this.blocksAt.get(line) ?? [];
    this.choose(blocks, [line]);
    this.drawing.reveal(blocks);
  }

  showLine(line) {
    this.chooseLine(line);
    this.rows.get(line)?.scrollIntoView({ block: "center" });
  }

  /** A branch that was inlined from elsewhere is shown at its call. */
  showWrongGuess(wrong) {
    main.firstChild.append(html("p", { class: "note" }, `${place(wrong.location)}: `, html("code", {}, wrong.source),
      html("br"), describeMiss(wrong), ` ${report.reasons[wrong.reason]}. `, describeFix(wrong)));
    const own = isInSource(this.f, wrong.location) && wrong.location.line;
    const blocks = this.drawing.byOrigin.get(wrong.origin) ?? this.blocksAt.get(own) ?? [];
    const line = own || blocks.at(-1)?.lines.at(-1);
    this.choose(blocks, [line]);
    this.drawing.reveal(blocks);
    this.rows.get(line)?.scrollIntoView({ block: "center" });
  }
}
