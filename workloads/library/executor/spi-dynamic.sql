-- Runs dynamic statements and cursors with parameters through SPI, and commits between them.
\set size 200
CREATE PROCEDURE run(n int) LANGUAGE plpgsql AS $$
DECLARE
  c refcursor;
  x int;
BEGIN
  FOR i IN 1..n LOOP
    EXECUTE 'SELECT $1 + 1' INTO x USING i;
    OPEN c SCROLL FOR EXECUTE 'VALUES ($1), (2), (3)' USING i;
    MOVE LAST FROM c;
    FETCH PRIOR FROM c INTO x;
    CLOSE c;
    BEGIN
      PERFORM 1 / (i % 10);
    EXCEPTION WHEN division_by_zero THEN
    END;
    IF i % 2 = 0 THEN COMMIT; ELSE ROLLBACK; END IF;
  END LOOP;
END $$;
\timing on
CALL run(:size);
\timing off
