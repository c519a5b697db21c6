// Plain entity-to-entity edges, from asserted facts between entities that documents share.
// $min_confidence = 0.5
// $limit = 1000
MATCH (s:Entity)<-[:SUBJECT]-(f:Fact)-[:OBJECT]->(o:Entity)
WHERE f.asserted AND f.confidence >= $min_confidence AND s.document IS NULL AND o.document IS NULL
RETURN s.name AS subject, f.lemma AS relation, o.name AS object, count(*) AS facts
ORDER BY facts DESC, subject, relation, object
LIMIT $limit
