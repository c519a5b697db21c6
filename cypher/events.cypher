// Dated events between two dates, with speaker and source span. `lemmas` is a list, by commas.
// $lemmas = ""
// $from = "0000"
// $to = "9999"
// $limit = 100
MATCH (f:Fact)-[x:FACET]->()
WHERE coalesce(x.date_to, x.date_from) >= $from AND coalesce(x.date_from, x.date_to) <= $to + '~'
  AND ($lemmas = '' OR (',' + $lemmas + ',') CONTAINS (',' + f.lemma + ','))
MATCH (d:Document)-[:HAS_SENTENCE]->(s:Sentence)-[:STATES]->(f)
OPTIONAL MATCH (f)-[:ATTRIBUTED_TO]->(who:Entity)
RETURN DISTINCT coalesce(x.date_from, x.date_to) AS date, f.text AS fact, f.asserted AS asserted,
       who.name AS speaker, f.confidence AS confidence,
       d.source + CASE WHEN d.record IS NULL THEN '' ELSE '#' + d.record END AS source,
       s.start_char AS start_char, s.end_char AS end_char
ORDER BY date, fact, source, start_char
LIMIT $limit
