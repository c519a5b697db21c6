// Text from documents only ever becomes text nodes, never markup.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child || child === 0));
  return made;
}

export const byId = (id) => document.getElementById(id);

export function say(message) {
  Object.assign(byId("message"), { textContent: message, hidden: !message });
}

export async function ask(what, values = {}) {
  const response = await fetch(`api/${what}?${new URLSearchParams(values)}`);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export const isFact = (part) => "lemma" in part;

// A fact's arguments, each with the label of its edge.
export function partsOf(fact) {
  const parts = [
    { role: "subject", label: "subject", part: fact.subject },
    { role: "object", label: "object", part: fact.object },
    ...fact.facets.map((facet) => ({ role: "facet", label: facet.label, part: facet.detail, facet })),
    { role: "speaker", label: "speaker", part: fact.attributed_to },
  ];
  return parts.filter(({ part }) => part);
}

export function badges(fact) {
  const source = fact.cue && `${fact.cue}${fact.attributed_to ? `: ${fact.attributed_to.name}` : ""}`;
  const reasons = [fact.negated && "negated", fact.modality, source].filter(Boolean);
  return reasons.map((reason) => element("span", { className: "badge" }, reason));
}
