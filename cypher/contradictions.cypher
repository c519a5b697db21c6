// Pairs of facts with one subject, verb and object, of which only one is negated.
// $limit = 50
MATCH (o:Entity)<-[:OBJECT]-(no:Fact)-[:SUBJECT]->(s:Entity)
WHERE no.negated AND no.modality IS NULL
MATCH (o)<-[:OBJECT]-(yes:Fact)-[:SUBJECT]->(s)
WHERE yes.lemma = no.lemma AND NOT yes.negated AND yes.modality IS NULL
MATCH (one:Document {id: yes.document}), (two:Document {id: no.document})
RETURN DISTINCT yes.text AS stated, yes.asserted AS asserted,
       one.source + CASE WHEN one.record IS NULL THEN '' ELSE '#' + one.record END AS stated_in,
       no.text AS negated,
       two.source + CASE WHEN two.record IS NULL THEN '' ELSE '#' + two.record END AS negated_in
ORDER BY stated, negated, stated_in, negated_in
LIMIT $limit
