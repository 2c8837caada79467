-- Normalizes Unicode strings and tests whether they are normalized.
-- requires: 13
\set size 300
CREATE TABLE t AS
SELECT repeat(U&'caf\00E9 cafe\0301 \FB01n \D55C ', 1 + i % 10) AS s
FROM generate_series(1, :size) i;
\timing on
SELECT count(normalize(s, NFC)), count(normalize(s, NFD)), count(normalize(s, NFKC)),
       count(s IS NFC NORMALIZED)
FROM t;
