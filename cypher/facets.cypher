// Facts with their facets: when, where, why and how.
// $limit = 20
MATCH (f:Fact)-[x:FACET]->()
WHERE f.asserted
RETURN f.text AS fact, x.label AS label, x.connector AS connector, x.text AS detail
ORDER BY fact, detail
LIMIT $limit
