// What an entity has denied, and who alleged what of it in the same document.
// $name
// $limit = 50
MATCH (e:Entity)
UNWIND e.aliases AS alias
WITH e, alias WHERE toLower(alias) = toLower($name)
WITH DISTINCT e
MATCH (d:Document)-[:HAS_SENTENCE]->(:Sentence)-[:STATES]->(f:Fact)-[:SUBJECT]->(e)
WHERE f.lemma IN ['deny', 'dispute', 'refute'] AND NOT f.negated
OPTIONAL MATCH (e)<-[:SUBJECT|OBJECT]-(a:Fact)-[r:ATTRIBUTED_TO|SUBJECT]->(who:Entity)
WHERE a.document = f.document AND who.id <> e.id AND NOT a.negated
  AND (r.role = 'ATTRIBUTED_TO' OR a.lemma IN ['accuse', 'blame', 'charge', 'sue'])
RETURN DISTINCT f.text AS denial, who.name AS alleged_by, a.text AS allegation, d.source AS source
ORDER BY source, denial, allegation, alleged_by
LIMIT $limit
