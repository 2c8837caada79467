-- Scans a statement with long comments and long quoted strings.
\set size 10000
SELECT format('SELECT /* %s */ num_nulls(%L, %L, $$%1$s$$)',
              repeat('a long comment ', :size), repeat('it''s quoted ', :size),
              repeat('back\slash ', :size)) AS query \gset
\timing on
:query;
