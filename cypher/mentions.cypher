// An entity's coreference chains: the words that stand for it, and the facts they refer back to.
// $name
// $limit = 100
MATCH (e:Entity)
UNWIND e.aliases AS alias
WITH e, alias WHERE toLower(alias) = toLower($name)
WITH DISTINCT e
MATCH (d:Document)-[:HAS_SENTENCE]->(:Sentence)-[:STATES]->(f:Fact)-[r:SUBJECT|OBJECT|FACET]->(e)
OPTIONAL MATCH (f)-[c:COREF]->(earlier:Fact)
WHERE c.slot = toLower(r.role)
RETURN DISTINCT d.source + CASE WHEN d.record IS NULL THEN '' ELSE '#' + d.record END AS source,
       r.start_char AS start_char, r.text AS words, f.text AS fact,
       f.asserted AS asserted, earlier.text AS refers_to
ORDER BY source, start_char, fact, refers_to
LIMIT $limit
