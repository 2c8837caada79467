-- Checks NOT NULL and CHECK constraints, and fills in defaults and an identity, for each new row.
\set size 6000
CREATE TABLE source AS SELECT i AS a FROM generate_series(1, :size) i;
CREATE TABLE t (
  id int GENERATED ALWAYS AS IDENTITY (CACHE 1000),
  a int NOT NULL CHECK (a > 0) CHECK (a <> -5) CHECK (a % 1 = 0),
  b text NOT NULL DEFAULT 'new' CHECK (b IN ('old', 'done', 'new')),
  c int NOT NULL DEFAULT 0 CHECK (c BETWEEN 0 AND a));
\timing on
INSERT INTO t (a) SELECT a FROM source;
\timing off
TRUNCATE t RESTART IDENTITY;
