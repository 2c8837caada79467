-- Plans an insert, an upsert, an update and a delete of one row.
\set size 60
CREATE TABLE t (id serial PRIMARY KEY, name text, balance int DEFAULT 0, note text DEFAULT '');
CREATE UNIQUE INDEX ON t (lower(name)) WHERE balance >= 0;
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      INSERT INTO t (name, note) VALUES ('a', DEFAULT), ('b', 'c') RETURNING id;
    EXPLAIN (COSTS OFF) INTO line
      INSERT INTO t (name) VALUES ('a')
       ON CONFLICT (lower(name) text_ops) WHERE balance >= 0 DO UPDATE SET note = excluded.note;
    EXPLAIN (COSTS OFF) INTO line
      UPDATE t SET balance = balance + 1 WHERE id = 1;
    EXPLAIN (COSTS OFF) INTO line
      DELETE FROM t WHERE id = 1;
  END LOOP;
END $$;
\timing on
CALL plan(:size);
\timing off
