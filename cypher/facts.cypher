// Facts in which an entity takes any part, with their qualifiers, sentences and sources.
// $name
// $limit = 50
MATCH (e:Entity)
UNWIND e.aliases AS alias
WITH e, alias WHERE toLower(alias) = toLower($name)
WITH DISTINCT e
MATCH (d:Document)-[:HAS_SENTENCE]->(s:Sentence)-[:STATES]->(f:Fact)-[:SUBJECT|OBJECT|FACET]->(e)
RETURN DISTINCT f.text AS fact, f.asserted AS asserted, f.confidence AS confidence,
       s.text AS sentence,
       d.source + CASE WHEN d.record IS NULL THEN '' ELSE '#' + d.record END AS source,
       f.id AS id
ORDER BY confidence DESC, id
LIMIT $limit
