-- Plans a join of five indexed tables with a subquery, a grouping and an order.
\set size 8
SELECT format('CREATE TABLE t%s (id int PRIMARY KEY, ref int, v int)', i)
FROM generate_series(1, 5) i \gexec
CREATE FUNCTION plan(times int) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..times LOOP
        EXECUTE 'EXPLAIN SELECT t1.v, count(*) FROM t1 JOIN t2 ON t2.ref = t1.id
            JOIN t3 ON t3.ref = t2.id LEFT JOIN t4 ON t4.id = t3.v
            WHERE t2.v > 5 AND EXISTS (SELECT FROM t5 WHERE t5.ref = t1.id AND t5.v IN (1, 2, 3))
            GROUP BY t1.v ORDER BY 2';
    END LOOP;
END $$;
\timing on
SELECT plan(:size);
