-- Applies many conditional rules to an update.
\set size 20
CREATE TABLE t (a int, b int);
CREATE TABLE log (a int, b int);
SELECT format('CREATE RULE r%s AS ON UPDATE TO t WHERE NEW.b = %1$s
                 DO %s INSERT INTO log VALUES (OLD.a, NEW.b)',
              i, (ARRAY['ALSO', 'INSTEAD'])[1 + i % 2])
FROM generate_series(1, :size) i \gexec
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      UPDATE t SET b = b + 1 WHERE a = 1;
  END LOOP;
END $$;
\timing on
CALL plan(8);
\timing off
