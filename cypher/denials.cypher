// What an entity has denied, and who alleged it in the same document.
// $name
// $limit = 50
MATCH (e:Entity)
UNWIND e.aliases AS alias
WITH e, alias WHERE toLower(alias) = toLower($name)
WITH DISTINCT e
MATCH (d:Document)-[:HAS_SENTENCE]->(:Sentence)-[:STATES]->(f:Fact)-[:SUBJECT]->(e)
WHERE f.lemma IN ['deny', 'dispute', 'refute'] AND NOT f.negated
OPTIONAL MATCH (f)-[o:OBJECT]->(denied)
WITH e, d, f, denied.lemma AS deed, denied.kind = 'Entity' AND toLower(o.text) =~
     '.*(accusation|allegation|charge|claim|involvement|responsibility|wrongdoing).*' AS sweeping
OPTIONAL MATCH (e)<-[:SUBJECT|OBJECT]-(a:Fact)-[r:ATTRIBUTED_TO|SUBJECT]->(who:Entity)
WHERE a.document = f.document AND who.id <> e.id AND a.id <> f.id AND NOT a.negated
  AND ((r.role = 'ATTRIBUTED_TO' AND a.lemma = deed)
    OR (sweeping AND r.role = 'ATTRIBUTED_TO' AND r.cue IN ['allege', 'claim', 'suspect'])
    OR (sweeping AND r.role = 'SUBJECT' AND a.lemma IN ['accuse', 'blame', 'charge', 'sue']))
RETURN DISTINCT f.text AS denial, f.asserted AS asserted,
       who.name AS alleged_by, a.text AS allegation,
       d.source + CASE WHEN d.record IS NULL THEN '' ELSE '#' + d.record END AS source
ORDER BY source, denial, allegation, alleged_by
LIMIT $limit
