// The entities that share most facts with one, asserted or not.
// $name
// $limit = 20
MATCH (e:Entity)
UNWIND e.aliases AS alias
WITH e, alias WHERE toLower(alias) = toLower($name)
WITH DISTINCT e
MATCH (e)<-[:SUBJECT|OBJECT|FACET|ATTRIBUTED_TO]-(f:Fact)
MATCH (f)-[:SUBJECT|OBJECT|FACET|ATTRIBUTED_TO]->(other:Entity)
WHERE other.id <> e.id AND other.document IS NULL
RETURN other.name AS name, other.type AS type, count(DISTINCT f.id) AS facts
ORDER BY facts DESC, name, type
LIMIT $limit
