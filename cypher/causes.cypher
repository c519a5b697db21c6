// Why something happened, according to each source. `about` is any words of the fact.
// $about = ""
// $limit = 50
MATCH (f:Fact)-[x:FACET]->()
WHERE x.label = 'Cause'
  AND ($about = '' OR f.lemma = toLower($about) OR toLower(f.text) CONTAINS toLower($about))
MATCH (d:Document)-[:HAS_SENTENCE]->(:Sentence)-[:STATES]->(f)
OPTIONAL MATCH (f)-[:ATTRIBUTED_TO]->(who:Entity)
RETURN DISTINCT f.text AS fact, x.text AS cause, f.asserted AS asserted, who.name AS speaker,
       d.source + CASE WHEN d.record IS NULL THEN '' ELSE '#' + d.record END AS source,
       x.confidence AS confidence
ORDER BY confidence DESC, fact, cause, source
LIMIT $limit
