-- Lists the columns and constraints of tables, as an ORM does.
\set size 20
SELECT format('CREATE TABLE t%s (id int NOT NULL, a varchar(9), b numeric(9, 2) CHECK (b > 0))', i)
FROM generate_series(1, :size) i \gexec
\timing on
SELECT count(c) FROM information_schema.columns c WHERE table_schema = current_schema;
SELECT count(*) FROM information_schema.table_constraints WHERE table_schema = current_schema;
