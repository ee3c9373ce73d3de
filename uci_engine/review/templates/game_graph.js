// White's winning chances after each move, drawn in pixels so that it keeps its shape at any width.
class ChancesGraph {
  static MARGIN = 7;

  constructor(svg, onPick) {
    this.svg = svg;
    this.drawing = shape(svg, "g", {});
    svg.onclick = (event) => onPick(this.#plyAt(event.clientX - svg.getBoundingClientRect().left));
    new ResizeObserver(() => this.steps && this.draw(this.steps, this.ply)).observe(svg);
  }

  draw(steps, ply) {
    Object.assign(this, { steps, ply });
    const { width, height } = this.svg.getBoundingClientRect();
    const y = (step) => ChancesGraph.MARGIN + (height - 2 * ChancesGraph.MARGIN) * (1 - step.chances);
    const xs = this.#xs();
    const outline = steps.map((step, index) => `${xs[index]},${y(step)}`).join(" ");
    this.drawing.replaceChildren();
    shape(this.drawing, "polygon", {
      class: "area",
      points: `0,${height} 0,${y(steps[0])} ${outline} ${width},${y(steps.at(-1))} ${width},${height}`,
    });
    shape(this.drawing, "line", { class: "level", x1: 0, x2: width, y1: height / 2, y2: height / 2 });
    shape(this.drawing, "line", { class: "cursor", x1: xs[ply], x2: xs[ply], y1: 0, y2: height });
    steps.forEach((step, index) => {
      if (step.mark) shape(this.drawing, "circle", { cx: xs[index], cy: y(step), r: 4.5, class: step.mark });
    });
  }

  #xs() {
    const span = this.svg.getBoundingClientRect().width - 2 * ChancesGraph.MARGIN;
    return this.steps.map((_, ply) => ChancesGraph.MARGIN + (span * ply) / Math.max(1, this.steps.length - 1));
  }

  // A mark's dot is wider than a move, and wins the clicks that fall on it.
  #plyAt(x) {
    const distances = this.#xs().map((other, ply) => {
      const distance = Math.abs(other - x);
      return this.steps[ply].mark && distance < 6 ? distance - 6 : distance;
    });
    return distances.indexOf(Math.min(...distances));
  }
}
