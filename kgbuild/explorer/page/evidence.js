// Show a fact's sentence with its spans marked, and its document with the coreference chains.
import { ask, badges, byId, element, isFact, partsOf } from "./dom.js";

const CHAIN_COLOURS = 8;

// Offsets count code points, as Python's do. Of spans that overlap, the first one listed wins.
function marked(text, offset, spans, mark) {
  const chars = Array.from(text);
  const owners = new Array(chars.length);
  for (const span of spans.toReversed()) {
    owners.fill(span, Math.max(span.start_char - offset, 0), Math.max(span.end_char - offset, 0));
  }
  const made = new DocumentFragment();
  for (let start = 0, end = 1; start < chars.length; end++) {
    if (end < chars.length && owners[end] === owners[start]) continue;
    const words = chars.slice(start, end).join("");
    made.append(owners[start] ? mark(owners[start], words) : words);
    start = end;
  }
  return made;
}

function spansOf(fact, outer) {
  const verb = fact.verb ? [{ ...fact.verb, role: outer ?? "verb" }] : [];
  const parts = partsOf(fact).filter(({ role }) => !(outer && role === "speaker"));
  const spans = ({ role, part }) => (isFact(part) ? spansOf(part, outer ?? role) : { ...part, role: outer ?? role });
  return [...verb, ...parts.toSorted((a, b) => isFact(a.part) - isFact(b.part)).flatMap(spans)];
}

function partRow({ role, label, part, facet }) {
  const meant = !isFact(part) && part.name.toLowerCase() !== part.text.toLowerCase() && ` → ${part.name}`;
  const days = facet && [...new Set([facet.date_from ?? "", facet.date_to ?? ""])].join(" … ");
  const value = days || (facet?.amount != null && `${facet.amount.toLocaleString("en")} ${facet.unit ?? ""}`);
  const words = [facet?.connector, part.text].filter(Boolean).join(" ");
  return [
    element("dt", { className: role }, label),
    element("dd", {}, words, meant, value && element("span", { className: "value" }, value), ...(isFact(part) ? badges(part) : [])),
  ];
}

export function showEvidence(fact) {
  const { sentence, document: source } = fact;
  const mark = ({ role }, words) => element("mark", { className: role }, words);
  const place = source.record ? `${source.source}#${source.record}` : source.source;
  const link = /^https?:\/\//i.test(source.url) && { href: source.url, target: "_blank", rel: "noreferrer" };
  const whole = element("div", { id: "document" });
  const open = element("button", { className: "action" }, "Show the document");
  open.onclick = () => showDocument(fact, whole).then(() => open.remove());
  const status = element("span", { className: `badge ${fact.asserted ? "sure" : "unsure"}` }, fact.asserted ? "asserted" : "not asserted");
  byId("evidence").replaceChildren(
    element("h2", {}, fact.text),
    element("p", {}, status, ...badges(fact)),
    element("blockquote", {}, marked(sentence.text, sentence.start_char, spansOf(fact), mark)),
    element("dl", {}, element("dt", { className: "verb" }, "predicate"), element("dd", {}, fact.lemma), ...partsOf(fact).flatMap(partRow)),
    element("h3", {}, "Source"),
    element("p", {}, element(link ? "a" : "span", link || {}, source.title ?? place)),
    element("p", { className: "quiet" }, [source.date, source.title && place].filter(Boolean).join(" · ")),
    element("p", { className: "quiet" }, `confidence ${fact.confidence.toFixed(2)} · rule ${fact.rule}`),
    open,
    whole,
  );
}

async function showDocument(fact, holder) {
  const { text, mentions, names } = await ask("document", { id: fact.document.id });
  const chains = [...Map.groupBy(mentions, (mention) => mention.entity).values()]
    .filter((chain) => chain.length > 1)
    .sort((a, b) => b.length - a.length);
  const spans = chains.flatMap((chain, number) => chain.map((mention) => ({ ...mention, number })));
  spans.sort((a, b) => a.end_char - a.start_char - (b.end_char - b.start_char));

  function mention({ entity, number }, words) {
    const made = element("mark", { className: `chain c${number % CHAIN_COLOURS}`, title: names[entity] }, words);
    made.dataset.entity = entity;
    made.onclick = () => holder.querySelectorAll(".chain").forEach((other) => other.classList.toggle("lit", other.dataset.entity === entity));
    return made;
  }

  const key = chains.slice(0, CHAIN_COLOURS).map(([{ entity }], number) => mention({ entity, number }, names[entity]));
  const mark = (span, words) => (span.entity ? mention(span, words) : element("b", {}, words));
  holder.replaceChildren(
    element("h3", {}, "Coreference chains"),
    element("p", { className: "key" }, ...key),
    element("p", { className: "text" }, marked(text, 0, [...spans, fact.sentence], mark)),
  );
}
