// Asserted facts with their facets: when, where, why and how. Give a label to see only those.
// $label = ""
// $limit = 20
MATCH (f:Fact)-[x:FACET]->()
WHERE f.asserted AND ($label = '' OR toLower(x.label) = toLower($label))
RETURN f.text AS fact, x.label AS label, x.connector AS connector, x.text AS detail,
       round(f.confidence * x.confidence, 2) AS confidence
ORDER BY confidence DESC, fact, detail
LIMIT $limit
