-- Plans a report that joins five tables by foreign keys, and filters, groups and sorts.
\set size 8
CREATE TABLE region (id int PRIMARY KEY, name text);
CREATE TABLE customer (id int PRIMARY KEY, region int REFERENCES region, name text);
CREATE TABLE product (id int PRIMARY KEY, price numeric);
CREATE TABLE sale (id int PRIMARY KEY, customer int REFERENCES customer, day date);
CREATE TABLE item (sale int REFERENCES sale, product int REFERENCES product, quantity int);
CREATE INDEX ON item (sale, product);
INSERT INTO region SELECT i, 'r' || i FROM generate_series(1, 5) i;
INSERT INTO customer SELECT i, 1 + i % 5, 'c' || i FROM generate_series(1, 50) i;
INSERT INTO product SELECT i, i FROM generate_series(1, 50) i;
INSERT INTO sale SELECT i, 1 + i % 50, date '2020-01-01' + i FROM generate_series(1, 200) i;
INSERT INTO item SELECT 1 + i % 200, 1 + i % 50, 1 FROM generate_series(1, 400) i;
ANALYZE region, customer, product, sale, item;
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT c.id, c.name, sum(quantity * price) AS total
       FROM region r JOIN customer c ON c.region = r.id JOIN sale s ON s.customer = c.id
         JOIN item ON item.sale = s.id JOIN product p ON p.id = item.product
       WHERE r.name IN ('r1', 'r2') AND day BETWEEN '2020-02-01' AND '2020-04-01'
       GROUP BY c.id, c.name HAVING count(*) > 1 ORDER BY total DESC LIMIT 10;
  END LOOP;
END $$;
\timing on
CALL plan(:size);
\timing off
