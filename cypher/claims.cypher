// What a speaker has said, believed or denied. None of it is asserted.
// $name
// $limit = 50
MATCH (e:Entity)
UNWIND e.aliases AS alias
WITH e, alias WHERE toLower(alias) = toLower($name)
WITH DISTINCT e
MATCH (d:Document)-[:HAS_SENTENCE]->(:Sentence)-[:STATES]->(f:Fact)-[a:ATTRIBUTED_TO]->(e)
RETURN DISTINCT e.name AS speaker, a.cue AS cue, f.text AS claim, f.negated AS negated,
       d.date AS date,
       d.source + CASE WHEN d.record IS NULL THEN '' ELSE '#' + d.record END AS source
ORDER BY coalesce(date, ''), source, claim
LIMIT $limit
