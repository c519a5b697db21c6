// Facts with an amount of at least `min`, the largest first. A unit is like $, EUR, % or mile.
// $unit = ""
// $min = 0
// $limit = 50
MATCH (f:Fact)-[x:FACET]->()
WHERE x.amount >= $min AND ($unit = '' OR x.unit = $unit)
MATCH (d:Document)-[:HAS_SENTENCE]->(:Sentence)-[:STATES]->(f)
RETURN DISTINCT x.amount AS amount, x.unit AS unit, f.text AS fact, f.asserted AS asserted,
       d.source + CASE WHEN d.record IS NULL THEN '' ELSE '#' + d.record END AS source
ORDER BY amount DESC, fact, source, unit
LIMIT $limit
