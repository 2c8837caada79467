-- Extracts groups with regular expressions, with back references and lookaround.
\set size 100
CREATE TABLE t AS
SELECT '2024-03-' || 10 + i % 18 || ' GET /item/' || i || ' ok ok 200' AS s
FROM generate_series(1, :size) i;
\timing on
SELECT count(regexp_match(s, '^(\d+)-(\d+)-(\d+) (\w+) (\S+)')),
       count(substring(s FROM '/item/(\d+)')), count(s ~ '(\m\w+) \1'),
       count(substring(s FROM '(?<=GET )\S+?(?= )'))
FROM t;
