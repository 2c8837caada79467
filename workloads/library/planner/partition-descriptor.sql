-- Reads and sorts the bounds of range, list and hash partitions again after each invalidation.
\set size 20
CREATE TABLE r (a int) PARTITION BY RANGE (a);
CREATE TABLE l (a int) PARTITION BY LIST (a);
CREATE TABLE h (a int) PARTITION BY HASH (a);
SELECT format('CREATE TABLE r%s PARTITION OF r FOR VALUES FROM (%1$s0) TO (%1$s5)', i),
       format('CREATE TABLE l%s PARTITION OF l FOR VALUES IN (%1$s0, %1$s1, %1$s2, %1$s3)', i),
       format('CREATE TABLE h%s PARTITION OF h FOR VALUES WITH (MODULUS %s, REMAINDER %s)',
              i, :size, i - 1)
FROM generate_series(1, :size) i \gexec
CREATE PROCEDURE plan() LANGUAGE plpgsql AS $$
BEGIN
  FOR i IN 1..12 LOOP
    GRANT SELECT ON r, l, h TO PUBLIC;
    PERFORM FROM r WHERE a = 10 UNION ALL SELECT FROM l WHERE a = 10
      UNION ALL SELECT FROM h WHERE a = 10;
  END LOOP;
END $$;
\timing on
CALL plan();
\timing off
