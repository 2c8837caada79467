-- Applies all six comparison operators, and sorts, with the less common types.
\set size 400
CREATE TABLE t AS
SELECT i::int2 AS a, i::float4 AS b, i::money AS c, i::oid AS d, i % 2 = 0 AS e, i::text::name AS f,
       i::text::"char" AS g, i::text::char(9) AS h, i::bit(20) AS j, format('(%s,1)', i)::tid AS k,
       format('1/%s', i)::pg_lsn AS l, md5(i::text)::uuid AS m, inet '10.0.0.0' + i AS n,
       left(md5(i::text), 12)::macaddr AS o, left(md5(i::text), 16)::macaddr8 AS p,
       i * interval '1 s' AS q, time '0:00' + i * interval '1 s' AS r,
       timetz '0:00+01' + i * interval '1 s' AS s, ARRAY[i] AS u, int4range(i, i + 1) AS v,
       to_jsonb(i) AS w, i::text::tsvector AS x, i::text::tsquery AS y, i::text::oidvector AS z
FROM generate_series(1, :size) i;
SELECT 'SELECT ' || string_agg(format('count(t.%s %s u.%1$s)', c, op), ', ')
       || ' FROM t, (SELECT * FROM t LIMIT 1) u' AS comparing,
       'SELECT ' || string_agg(DISTINCT format('count(DISTINCT %s)', c), ', ')
       || ' FROM t' AS sorting
FROM unnest(string_to_array('abcdefghjklmnopqrsuvwxyz', NULL)) c,
     unnest('{<,<=,=,<>,>=,>}'::text[]) op \gset
PREPARE comparing AS :comparing;
\timing on
EXECUTE comparing;
:sorting;
