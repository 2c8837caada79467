-- Validates every operator class, which searches the cached lists of operators and functions.
\set size 8
\timing on
SELECT bool_and(amvalidate(oid)) FROM pg_opclass, generate_series(1, :size);
\timing off
