// Lay a neighbourhood out from left to right, as a tree with extra edges to nodes that recur.
import { badges, byId, element, isFact, partsOf } from "./dom.js";

const MARGIN = 20, ROW_GAP = 7, BRANCH_GAP = 9, LABELLED_GAP = 112, PLAIN_GAP = 44;

// `root` is {key, name, type}. `opened` maps a key to its {facts, more}.
export function draw(root, opened, actions) {
  const placed = new Map();
  const edges = [];

  function add(key, box, parent, edge) {
    const node = { box, children: [], parent };
    placed.set(key, node);
    parent?.children.push(node);
    if (parent) edges.push({ from: parent, to: node, ...edge });
    return node;
  }

  function addEntity(entity, parent, edge) {
    const box = element("button", { className: `node entity ${entity.type}`, title: entity.name }, element("span", {}, entity.name));
    box.classList.toggle("phrase", !entity.opens);
    box.classList.toggle("open", opened.has(entity.key));
    box.onclick = () => (entity.opens ? actions.toggle(entity.key) : parent.box.click());
    return add(entity.key, box, parent, edge);
  }

  function addFact(fact, parent, edge) {
    const box = element("button", { className: `node fact ${fact.asserted ? "asserted" : "qualified"}` }, element("span", { className: "words" }, fact.text), ...badges(fact));
    box.dataset.id = fact.id;
    box.onclick = () => actions.select(fact);
    const node = add(fact.id, box, parent, edge);
    for (const { role, label, part } of partsOf(fact)) {
      const key = isFact(part) ? part.id : part.entity;
      if (!placed.has(key)) {
        if (isFact(part)) addFact(part, node, { role, label });
        else addEntity({ ...part, key, opens: part.shared }, node, { role, label });
      } else if (!isAbove(placed.get(key), node)) {
        edges.push({ from: node, to: placed.get(key), role, label, extra: true });
      }
    }
  }

  addEntity({ ...root, opens: true });
  for (const [key, { facts, more }] of opened) {
    const node = placed.get(key);
    if (!node) continue;
    for (const fact of facts) if (!placed.has(fact.id)) addFact(fact, node, { role: "plain" });
    if (more) {
      const box = element("button", { className: "node more", onclick: () => actions.more(key) }, "More facts");
      add(`more ${key}`, box, node, { role: "plain" });
    }
  }
  const nodes = [...placed.values()];
  byId("nodes").replaceChildren(...nodes.map((node) => node.box));
  for (const node of nodes) Object.assign(node, { width: node.box.offsetWidth, height: node.box.offsetHeight });
  const bottom = arrange(nodes[0], MARGIN, MARGIN);
  for (const { box, x, y } of nodes) Object.assign(box.style, { left: `${x}px`, top: `${y}px` });
  const right = Math.max(...nodes.map((node) => node.x + node.width));
  Object.assign(byId("graph").style, { width: `${right + MARGIN}px`, height: `${bottom + MARGIN}px` });
  byId("edges").replaceChildren(...edges.flatMap(drawEdge));
}

const isAbove = (node, other) => Boolean(other) && (node === other || isAbove(node, other.parent));

// Place a node beside its children, and give the lowest point that they take.
function arrange(node, x, top) {
  const gap = node.box.matches(".fact") ? LABELLED_GAP : PLAIN_GAP;
  let next = top;
  for (const child of node.children) next = arrange(child, x + node.width + gap, next) + ROW_GAP;
  const height = Math.max(node.height, next - ROW_GAP - top);
  const slack = (height - (next - ROW_GAP - top)) / 2;
  if (slack) node.children.forEach((child) => shift(child, slack));
  Object.assign(node, { x, y: top + Math.min((height - node.height) / 2, 260) });
  return top + height + (node.children.length ? BRANCH_GAP : 0);
}

function shift(node, down) {
  node.y += down;
  node.children.forEach((child) => shift(child, down));
}

function svg(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

function drawEdge({ from, to, role, label, extra }) {
  const [x1, y1, y2] = [from.x + from.width, from.y + from.height / 2, to.y + to.height / 2];
  const back = to.x < x1; // then the edge comes round to the node's right side
  const x2 = back ? to.x + to.width : to.x;
  const bend = extra ? 50 : label ? 26 : x2 - x1;
  const curve = extra
    ? `C${x1 + bend},${y1} ${back ? x1 + bend : x2 - bend},${y2} ${x2},${y2}`
    : `C${x1 + bend / 2},${y1} ${x1 + bend / 2},${y2} ${x1 + bend},${y2} H${x2}`;
  const path = svg("path", { d: `M${x1},${y1} ${curve}`, class: `${role} ${extra ? "extra" : ""}` });
  path.append(svg("title", {}, label));
  const short = label?.length > 15 ? `${label.slice(0, 14)}…` : label;
  return label && !extra ? [path, svg("text", { x: x2 - 5, y: y2 - 4, class: role }, short)] : [path];
}
