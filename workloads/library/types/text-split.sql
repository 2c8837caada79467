-- Splits delimited strings into arrays and picks fields from them.
\set size 200
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
INSERT INTO t SELECT repeat('alpha,beta,,γάμμα,', :size) || i FROM generate_series(1, 40) i;
\timing on
SELECT count(string_to_array(s, ',')), count(string_to_array(s, ',,', '')),
       count(split_part(s, ',', :size * 3)), count(split_part(s, ',', 2))
FROM t;
