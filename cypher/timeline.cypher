// What happened to an entity, in order. `from` and `to` are years, months or days.
// $name
// $from = "0000"
// $to = "9999"
// $limit = 100
MATCH (e:Entity)
UNWIND e.aliases AS alias
WITH e, alias WHERE toLower(alias) = toLower($name)
WITH DISTINCT e
MATCH (e)<-[:SUBJECT|OBJECT|FACET]-(f:Fact)-[x:FACET]->()
WHERE coalesce(x.date_to, x.date_from) >= $from AND coalesce(x.date_from, x.date_to) <= $to + '~'
MATCH (d:Document)-[:HAS_SENTENCE]->(:Sentence)-[:STATES]->(f)
WITH DISTINCT x.date_from AS date_from, x.date_to AS date_to, f.text AS fact,
     f.asserted AS asserted,
       d.source + CASE WHEN d.record IS NULL THEN '' ELSE '#' + d.record END AS source
RETURN date_from, date_to, fact, asserted, source
ORDER BY coalesce(date_from, date_to), fact, source
LIMIT $limit
