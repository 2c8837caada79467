-- Summarizes the new ranges of a BRIN index, and withdraws the summaries.
\set size 15000
CREATE TABLE t (a int, b inet) WITH (fillfactor = 20);
CREATE INDEX t_a ON t USING brin (a, b) WITH (pages_per_range = 1);
INSERT INTO t SELECT i, inet '10.0.0.0' + i FROM generate_series(1, :size) i;
\timing on
SELECT brin_summarize_new_values('t_a') > 0;
SELECT count(brin_desummarize_range('t_a', page)) FROM generate_series(0, :size / 30) page;
\timing off
