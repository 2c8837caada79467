-- Keeps many buffers pinned at once, by as many open cursors.
\set size 300
CREATE TABLE t WITH (fillfactor = 10) AS
SELECT i AS a, repeat('x', 500) AS filler FROM generate_series(1, :size) i;
CREATE FUNCTION work(total int) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    c refcursor;
BEGIN
    FOR page IN 0..total - 1 LOOP
        c := NULL;
        OPEN c FOR SELECT a FROM t WHERE ctid = format('(%s,1)', page)::tid;
        MOVE c;
    END LOOP;
    RETURN (SELECT sum((SELECT count(*) + k FROM t)) FROM generate_series(1, 20) k);
END $$;
\timing on
SELECT work(:size);
\timing off
