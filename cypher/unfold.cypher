// A fact's parts, and the parts of the facts nested in it. `facts` gives ids.
// $id
MATCH (top:Fact {id: $id})-[:SUBJECT|OBJECT|FACET*0..6]->(f:Fact)
MATCH (f)-[r:SUBJECT|OBJECT|FACET|ATTRIBUTED_TO]->(part)
WITH DISTINCT f.id <> top.id AS nested, f.text AS fact, f.asserted AS asserted, r.role AS role,
     r.label AS label, r.text AS words, part.name AS entity
RETURN nested, fact, asserted, role, label, words, entity
ORDER BY nested, fact, role DESC, words
