-- Matches short strings against cached regular expressions.
\set size 1500
CREATE TABLE t AS
SELECT 'user' || i || '@host' || i % 50 || '.example.org' AS s
FROM generate_series(1, :size) i;
\timing on
SELECT count(s ~ '^[a-z0-9]+@[a-z0-9.]+\.(com|org)$'), count(s ~* 'HOST4\d'),
       count(s !~ 'admin|root'), count(s SIMILAR TO 'user[0-9]+@%.org')
FROM t;
