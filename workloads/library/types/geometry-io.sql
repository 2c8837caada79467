-- Parses and prints each geometric type.
\set size 1000
CREATE TABLE t AS
SELECT format('(%s.5,2)', i) AS one, format('((%s,2),(3.5,4))', i) AS two,
       format('((0,0),(%s,1),(4,5.5),(0,7))', i) AS many, format('<(1,2),%s>', i) AS round,
       format('{1,-2,%s}', i) AS equation
FROM generate_series(1, :size) i;
\timing on
SELECT count(one::point::text), count(two::box::text), count(two::lseg::text), count(two::line),
       count(equation::line::text), count(many::path::text), count(many::polygon::text),
       count(round::circle::text)
FROM t;
