-- Nests subtransactions deeply, each of which writes a row and reads those of its ancestors.
\set size 200
CREATE TABLE t (a int);
CREATE PROCEDURE descend(depth int) LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO t SELECT count(*) FROM t;
    IF depth > 1 THEN CALL descend(depth - 1); END IF;
EXCEPTION WHEN division_by_zero THEN
END $$;
\timing on
CALL descend(least(:size, 500));
\timing off
TRUNCATE t;
