// Where the nodes stand. A layout is { width, places, folds }: an x for each node shown, and the runs of siblings left out.
const CHARACTER = 7.5, SMALL_CHARACTER = 6.6, MARGIN = 8, FOLD_WIDTH = 38, LEAST_SCALE = 0.75;

nodes.forEach((node, id) => Object.assign(node, { id, children: [] }));
nodes.forEach((node) => node.parent === null || nodes[node.parent].children.push(node));
const leaves = nodes.filter((node) => !node.children.length);
const depth = Math.max(...nodes.map((node) => node.ply));

const longest = (texts) => texts.reduce((most, text) => Math.max(most, text.length), 0);
const boxWidth = Math.max(30, 10 + CHARACTER * longest(nodes.map((node) => node.value)));
const boundsWidth = SMALL_CHARACTER * longest(runs.flatMap((run) => run.steps.map((step) => step.bounds)));
const leafWidth = 4 + Math.max(boxWidth, SMALL_CHARACTER * longest(nodes.map((node) => node.label)));

function pathTo(id) {
  return id === null ? [] : [...pathTo(nodes[id].parent), nodes[id]];
}

// Leaves stand side by side, and a parent above the middle of its children. Null if that would be too small to read.
function wholeTree(room) {
  const places = new Map(), roomy = Math.min(80, (0.85 * room) / leaves.length);
  let x = MARGIN;
  for (const leaf of leaves) {
    const family = nodes[leaf.parent].children;
    const column = Math.max(leafWidth, boundsWidth / family.length, roomy);
    places.set(leaf, x + column / 2);
    x += column + (leaf === family.at(-1) && leaf !== leaves.at(-1) ? 6 : 0);
  }
  for (const node of [...nodes].reverse().filter((node) => node.children.length)) {
    places.set(node, (places.get(node.children[0]) + places.get(node.children.at(-1))) / 2);
  }
  return room / (x + MARGIN) < LEAST_SCALE ? null : { width: x + MARGIN, places, folds: [] };
}

// The line to the current node. Each row holds the children of one node on it, or as many as fit around the latest.
function currentLine(room, current, states) {
  const places = new Map([[nodes[0], room / 2]]), folds = [];
  for (const parent of pathTo(current).filter((node) => node.children.length)) {
    const family = parent.children;
    const needed = family.some((node) => node.children.length) ? Math.max(leafWidth + 14, boundsWidth + 4) : leafWidth + 8;
    const space = room - 2 * MARGIN, allFit = family.length * needed <= space;
    const count = allFit ? family.length : Math.max(1, Math.floor((space - 2 * FOLD_WIDTH) / needed));
    const latest = Math.max(0, family.findLastIndex((node) => states[node.id].seen));
    const first = Math.min(latest - (latest % count), family.length - count);
    const half = (count * needed) / 2, reach = half + MARGIN + (allFit ? 0 : FOLD_WIDTH);
    const middle = Math.max(reach, Math.min(room - reach, places.get(parent)));
    family.slice(first, first + count).forEach((node, i) => places.set(node, middle - half + (i + 0.5) * needed));
    for (const [side, hidden] of [[-1, family.slice(0, first)], [1, family.slice(first + count)]]) {
      if (hidden.length) folds.push({ x: middle + side * (half + FOLD_WIDTH / 2), hidden });
    }
  }
  return { width: room, places, folds };
}
