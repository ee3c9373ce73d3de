// Drawing the tree, its map and the board. Each drawing replaces the one before.
const ROW = 88, TOP = 18, BOX_HEIGHT = 26;
const rowOf = (node) => TOP + node.ply * ROW;
const treeHeight = TOP + depth * ROW + BOX_HEIGHT;

function add(parent, name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function drawTree(svg, { width, places, folds }, states, hasBounds) {
  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 0 ${width} ${treeHeight}`);
  svg.style.maxWidth = `${width}px`;
  const edges = add(svg, "g", {}), half = BOX_HEIGHT / 2;
  for (const [node, x] of [...places].sort(([one], [other]) => one.id - other.id)) {
    const state = states[node.id], parent = nodes[node.parent];
    const marks = ["seen", "cut", "active", "current"].filter((mark) => state[mark]).join(" ");
    if (parent) {
      const y1 = rowOf(parent) + half + (hasBounds ? 21 : 0), y2 = rowOf(node) - half - (node.label ? 17 : 0);
      add(edges, "line", { class: marks, x1: places.get(parent), y1, x2: x, y2 });
    }
    const kind = !node.children.length ? "leaf" : node.ply % 2 ? "min" : "max";
    const transform = `translate(${x} ${rowOf(node)})`;
    const group = add(svg, "g", { class: `node ${kind} ${marks}`, transform, "data-node": node.id });
    const box = kind === "leaf" ? boxWidth : boxWidth + 10;
    add(group, "rect", { x: -box / 2, y: -half, width: box, height: BOX_HEIGHT, rx: kind === "min" ? half : 3 });
    add(group, "text", { class: "move", y: -half - 5 }, node.label);
    add(group, "text", { class: "value", y: 4.5 }, state.value);
    add(group, "text", { class: "bounds", y: half + 15 }, state.bounds);
  }
  for (const { x, hidden } of folds) {
    const cut = hidden.every((node) => states[node.id].cut);
    const fold = add(svg, "g", { class: cut ? "fold cut" : "fold", transform: `translate(${x} ${rowOf(hidden[0])})` });
    add(fold, "text", { y: -2 }, hidden.length);
    add(fold, "text", { y: 11 }, cut ? "cut" : "more");
  }
}

// Every node as a block, as wide as the leaves below it.
leaves.forEach((leaf, i) => Object.assign(leaf, { left: i, right: i + 1 }));
for (const node of [...nodes].reverse().filter((node) => node.children.length)) {
  Object.assign(node, { left: node.children[0].left, right: node.children.at(-1).right });
}

function drawMap(svg, states) {
  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 1 ${leaves.length} ${depth}`);
  const block = (node) => `M${node.left} ${node.ply}H${node.right}v0.85H${node.left}z`;
  add(svg, "path", { class: "unseen", d: nodes.map(block).join("") });
  for (const mark of ["seen", "cut", "active"]) {
    add(svg, "path", { class: mark, d: nodes.filter((node) => node.ply && states[node.id][mark]).map(block).join("") });
  }
}

function drawBoard(figure, node) {
  const squaresOf = ({ fen }) => [...fen.replace(/\d/g, (count) => ".".repeat(count)).replaceAll("/", "")];
  const before = squaresOf(nodes[node.parent] ?? node);
  figure.querySelector(".board").innerHTML = squaresOf(node)
    .map((piece, i) => {
      const classes = `${(i + (i >> 3)) % 2 ? "dark" : ""} ${piece === before[i] ? "" : "moved"}`;
      return `<div class="${classes}">${pieces[piece] ?? ""}</div>`;
    })
    .join("");
  const line = pathTo(node.id).slice(1).map((step) => step.label).join(" ");
  figure.querySelector("figcaption").textContent = line ? `After ${line}` : "The root's position";
}
