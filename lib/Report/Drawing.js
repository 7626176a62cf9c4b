// Draws the blocks of one function, as stock clang and as Layline lay them out.

/** Colours a share of the hottest block's frequency, over three decades. */
function heat(share) {
  const t = Math.max(0, 1 + Math.log10(share) / 3) ** 1.5 || 0;
  return `hsl(${52 - 44 * t} ${25 + 70 * Math.sqrt(t)}% ${88 - 26 * t}%)`;
}

// The drawing's measures, in pixels, but for the cache line's bytes.
const Top = 12, Margin = 34, Arcs = 96, Column = 80, Between = 64, CacheLine = 64;
const Left = Margin + Arcs, Right = Left + Column + Between, Width = Right + Column + Arcs + 8;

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

class Drawing {
  /** `view` is told what the user points at and chooses. */
  constructor(f, view) {
    const unpack = ([origin, offset, size, runs, lines, ...jumps], position) =>
      ({ position, origin, offset, size, runs, lines, jumps });
    this.view = view;
    this.columns = [f.oldBlocks.map(unpack), f.newBlocks.map(unpack)];
    this.blocks = this.columns.flat();
    this.byOrigin = groupBy(this.blocks, (b) => (b.origin ? [b.origin] : []));
    this.bytes = greatest(this.blocks.map((b) => b.offset + b.size));
    this.hottest = greatest(this.blocks.map((b) => b.runs));
    this.busiest = greatest(this.blocks.flatMap((b) => b.jumps.map(([, taken]) => taken)));
    this.canvas = html("div");
    const zoom = (label, text, action) => html("button", { "aria-label": label, title: label, onclick: action }, text);
    const title = (text, x) => html("b", { style: `left: ${x + Column / 2}px` }, text);
    this.element = html("div", { class: "drawing", onkeydown: (event) => this.press(event) },
      html("div", { class: "titles" }, title("Stock clang", Left), title("Layline", Right),
        zoom("Zoom out", "−", () => this.zoomTo(this.scale / 2)),
        zoom("Zoom in", "+", () => this.zoomTo(this.scale * 2)),
        zoom("Fit the function", "Fit", () => this.zoomTo(this.fit))),
      this.canvas);
  }

  get fit() { return (this.element.clientHeight - 4 * Top - 16) / (this.bytes || 1); }
  y(offset) { return Top + offset * this.scale; }
  colour(runs) { return heat(runs / this.hottest); }

  /** Returns the blocks of both builds that come from the same source as `block`. */
  kin(block) { return this.byOrigin.get(block.origin) ?? [block]; }

  zoomTo(scale) {
    const { element } = this, middle = element.clientHeight / 2;
    const offset = this.scale ? (element.scrollTop + middle) / this.scale : 0;
    const focused = this.blocks.find((b) => b.box === document.activeElement);
    this.scale = Math.min(24, Math.max(scale, Math.min(this.fit, 1), 0.001));
    for (const block of this.blocks) block.parts = [];
    this.canvas.replaceChildren(svg("svg", { width: Width, height: this.y(this.bytes) + 16 },
      this.drawCacheLines(), this.drawRibbons(), this.drawColumn(0, Left), this.drawColumn(1, Right)));
    element.scrollTop = offset * this.scale - middle;
    this.view.remark();
    focused?.box.focus({ preventScroll: true });
  }

  drawCacheLines() {
    const lines = [], step = CacheLine * 2 ** Math.max(0, Math.ceil(Math.log2(24 / CacheLine / this.scale)));
    for (let offset = 0; offset <= this.bytes; offset += step)
      lines.push(
        svg("line", { class: "cache", x1: Margin + 4, x2: Width - 8, y1: this.y(offset), y2: this.y(offset) }),
        svg("text", { x: Margin, y: this.y(offset) + 3, "text-anchor": "end" }, `${offset}`));
    return lines;
  }

  drawRibbons() {
    const from = Left + Column, middle = from + Between / 2;
    const curve = (y0, x1, y1) => `C${middle} ${y0} ${middle} ${y1} ${x1} ${y1}`;
    return this.columns[1].map((b) => {
      const [old] = this.kin(b);
      if (this.columns[0][old.position] !== old) return null;
      const [top, bottom] = [this.y(old.offset), this.y(old.offset + old.size)], end = this.y(b.offset + b.size);
      const ribbon = svg("path", {
        class: "ribbon", fill: this.colour(b.runs),
        d: `M${from} ${top}${curve(top, Right, this.y(b.offset))}V${end}${curve(end, from, bottom)}z`,
      });
      b.parts.push(ribbon);
      return ribbon;
    });
  }

  drawColumn(index, x) {
    const blocks = this.columns[index], side = index ? 1 : -1;
    const arcs = blocks.map((b) => {
      const own = b.jumps.map(([to, taken]) =>
        drawJump(index ? x + Column : x, side, this.y(b.offset + b.size) - 2, this.y(blocks[to].offset) + 2,
          taken / this.busiest, `To #${to}, taken ${rough(taken)} times per call`));
      b.parts.push(...own);
      return own;
    });
    const boxes = blocks.map((b) => {
      const height = b.size * this.scale;
      // Tab reaches each column once, and the arrow keys go on from there.
      b.box = svg("g", {
        class: "block", role: "button", tabindex: b.position ? -1 : 0,
        onclick: () => this.view.chooseBlock(b),
        onmouseenter: () => this.view.point(this.kin(b)), onmouseleave: () => this.view.point([]),
      },
      svg("title", {}, `Block #${b.position}: ${b.size} bytes at offset ${b.offset}, ` +
        `${rough(b.runs)} runs per call` + (b.lines.length ? `\nLines ${b.lines.join(", ")}` : "")),
      svg("rect", { x, y: this.y(b.offset), width: Column, height, fill: this.colour(b.runs) }),
      height >= 10 && svg("text", { x: x + Column / 2, y: this.y(b.offset + b.size / 2) },
        `#${b.position}${b.lines.length ? ` · ${b.lines[0]}` : ""}`));
      b.parts.push(b.box);
      return b.box;
    });
    return svg("g", { role: "group", "aria-label": index ? "Layline's blocks" : "Stock clang's blocks" }, arcs, boxes);
  }

  /** Scrolls to the hottest of `blocks`, one of Layline's if there is one. */
  reveal(blocks) {
    const ours = blocks.filter((b) => this.columns[1][b.position] === b);
    const [best] = (ours.length ? ours : blocks).toSorted((a, b) => b.runs - a.runs);
    best?.box.scrollIntoView({ block: "center" });
  }

  press(event) {
    const zoom = { "+": 2, "=": 2, "-": 0.5 }[event.key];
    if (zoom && !event.ctrlKey && !event.metaKey) return this.zoomTo(this.scale * zoom);
    const here = this.blocks.find((b) => b.box === event.target);
    if (!here) return;
    const own = this.columns.find((column) => column[here.position] === here);
    const across = (column) => this.kin(here).find((b) => column[b.position] === b) ?? column[0];
    const next = {
      ArrowUp: own[here.position - 1], ArrowDown: own[here.position + 1], Home: own[0], End: own.at(-1),
      ArrowLeft: across(this.columns[0]), ArrowRight: across(this.columns[1]), Enter: here, " ": here,
    }[event.key];
    if (!next) return;
    event.preventDefault();
    next.box.focus();
    this.view.chooseBlock(next);
  }
}

function drawLegend() {
  const key = (kind, text, style = "") => html("span", {}, html("i", { class: kind, style }), text);
  const scale = [0.001, 0.01, 0.1, 1].map(heat).join();
  return html("footer", {},
    key("heat", "cold to hot", `background: linear-gradient(90deg, ${scale})`),
    key("forward", "jump forward"), key("backward", "jump back"), key("cache", "cache line"),
    html("span", {}, "#block · source line"), html("span", {}, "Arrow keys move among blocks; + and − zoom"),
    html("span", {}, report.wrongGuesses ? "Frequencies are from the profile" : "Frequencies are estimates"));
}
