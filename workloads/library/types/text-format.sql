-- Builds strings with format and the quoting functions.
\set size 4000
CREATE TABLE t AS
SELECT 'Column ' || i AS name, 'it''s ' || md5(i::text) AS s, i
FROM generate_series(1, :size) i;
\timing on
SELECT count(format('UPDATE t SET %I = %L WHERE id = %s', name, s, i)),
       count(format('%2$-20s|%1$*3$s', i, name, 8)), count(quote_ident(name)),
       count(quote_literal(s)), count(quote_nullable(s)), count(parse_ident('a."B c".d' || i))
FROM t;
