-- Builds the error messages for rows that break each kind of constraint.
\set size 300
CREATE TABLE t (a int NOT NULL, b text CHECK (b <> '')) PARTITION BY RANGE (a);
CREATE TABLE small PARTITION OF t (EXCLUDE (a WITH =)) FOR VALUES FROM (0) TO (10);
CREATE VIEW v AS SELECT * FROM t WHERE a > 5 WITH CHECK OPTION;
INSERT INTO t VALUES (1, 'x');
CREATE PROCEDURE fail(n int) LANGUAGE plpgsql AS $$
BEGIN
  FOR i IN 1..n LOOP
    BEGIN
      CASE i % 6
        WHEN 0 THEN INSERT INTO small VALUES (NULL, 'x');
        WHEN 1 THEN INSERT INTO t VALUES (2, '');
        WHEN 2 THEN INSERT INTO t VALUES (20, 'x');
        WHEN 3 THEN INSERT INTO small VALUES (20, 'x');
        WHEN 4 THEN INSERT INTO v VALUES (3, 'x');
        WHEN 5 THEN INSERT INTO t VALUES (1, 'x');
      END CASE;
    EXCEPTION WHEN integrity_constraint_violation OR with_check_option_violation THEN
    END;
  END LOOP;
END $$;
\timing on
CALL fail(:size);
\timing off
VACUUM t;
