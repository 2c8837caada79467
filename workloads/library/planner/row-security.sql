-- Adds many row security policies to a query and to an update.
\set size 20
CREATE TABLE t (a int PRIMARY KEY, tenant int, note text);
ALTER TABLE t ENABLE ROW LEVEL SECURITY;
SELECT format('CREATE POLICY p%s ON t AS %s USING (tenant <> %1$s OR note = current_user)',
              i, (ARRAY['PERMISSIVE', 'RESTRICTIVE'])[1 + i % 2])
FROM generate_series(1, :size) i \gexec
GRANT ALL ON t TO pg_monitor;
SELECT current_schema AS schema \gset
GRANT USAGE ON SCHEMA :schema TO pg_monitor;
CREATE PROCEDURE plan() LANGUAGE plpgsql SET role = pg_monitor AS $$
BEGIN
  FOR i IN 1..15 LOOP
    EXECUTE 'SELECT * FROM t WHERE a = 1 AND note LIKE ''%x''';
    EXECUTE 'UPDATE t SET note = '''' WHERE a = 1';
  END LOOP;
END $$;
\timing on
CALL plan();
\timing off
