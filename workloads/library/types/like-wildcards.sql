-- Matches text and bytes against patterns with many wildcards and escapes.
\set size 500
CREATE TABLE t AS
SELECT 'a_b%' || md5(i::text) AS s, ('a_b%' || md5(i::text))::bytea AS b
FROM generate_series(1, :size) i;
CREATE TABLE patterns AS
SELECT p, decode(replace(p, '\', '\\'), 'escape') AS bytes
FROM unnest('{a%1%2%3,%_%__f,%\\%%a_,a\\_b%%,%0%__,A_B%}'::text[]) p;
\timing on
SELECT count(s LIKE p), count(s ILIKE p), count(b LIKE bytes), count(b NOT LIKE bytes),
       count(s LIKE p ESCAPE '#'), count(like_escape(bytes, '#')), count(s::name NOT ILIKE p),
       count(s::name NOT LIKE p)
FROM t, patterns;
