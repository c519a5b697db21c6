// The page's state: what is in the middle, what is opened around it, and the filters.
import { ask, byId, element, say } from "./dom.js";
import { showEvidence } from "./evidence.js";
import { draw } from "./graph.js";

const WORDS = "words"; // the key of a root that is a search, not an entity
const filters = byId("filters");
let root, selected;
let opened = new Map();

function fetchFacts(key, offset = 0) {
  const chosen = [...new FormData(filters)].filter(([, value]) => value);
  const about = key === WORDS ? { words: root.words } : { entity: key };
  return ask("facts", { ...Object.fromEntries(chosen), ...about, offset });
}

function redraw() {
  draw(root, opened, actions);
  say(opened.get(root.key)?.facts.length === 0 ? "No facts match." : "");
  markSelected();
}

function markSelected() {
  for (const box of document.querySelectorAll(".fact")) box.classList.toggle("selected", box.dataset.id === selected);
}

// Answers may come late, so each goes into the map that was current when it was asked for.
const actions = {
  async toggle(key) {
    const map = opened;
    if (!map.delete(key)) map.set(key, await fetchFacts(key));
    redraw();
  },
  async more(key) {
    const map = opened, { facts } = map.get(key);
    const page = await fetchFacts(key, facts.length);
    map.set(key, { facts: [...facts, ...page.facts], more: page.more });
    redraw();
  },
  select(fact) {
    selected = fact.id;
    markSelected();
    showEvidence(fact);
  },
};

async function load(keys) {
  const map = (opened = new Map());
  const pages = await Promise.all(keys.map((key) => fetchFacts(key)));
  keys.forEach((key, at) => map.set(key, pages[at]));
  if (map === opened) redraw();
}

function focus(on) {
  root = on;
  byId("scroller").scrollTo(0, 0);
  return load([root.key]);
}

async function find() {
  const words = byId("words").value.trim();
  const entities = await ask("entities", { words });
  if (words !== byId("words").value.trim()) return;
  const rows = entities.map(({ id, name, type, facts }) =>
    element("button", { className: type, onclick: () => focus({ key: id, name, type }) }, element("span", {}, name), element("small", {}, facts)),
  );
  const search = () => focus({ key: WORDS, name: `“${words}”`, type: "other", words });
  if (words) rows.splice(5, 0, element("button", { className: "words", onclick: search }, element("span", {}, `Facts with “${words}”`)));
  byId("found").replaceChildren(...rows);
}

async function findFirst() {
  await find();
  byId("found").firstChild?.click();
}

window.onunhandledrejection = ({ reason }) => say(reason.message);
byId("words").oninput = find;
byId("search").onsubmit = (event) => (event.preventDefault(), findFirst());
filters.onsubmit = (event) => event.preventDefault();
filters.oninput = () => (filters.querySelector("output").value = filters.elements.confidence.value);
filters.onchange = () => root && filters.reportValidity() && load([...new Set([root.key, ...opened.keys()])]);

const { name, counts, labels } = await ask("overview");
document.title = `${name} · kgbuild`;
byId("counts").textContent = `${counts.facts.toLocaleString("en")} facts from ${counts.documents.toLocaleString("en")} documents`;
filters.elements.label.append(...labels.map((label) => element("option", {}, label)));
await findFirst();
