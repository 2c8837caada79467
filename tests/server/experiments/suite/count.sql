SELECT count(*) FROM t WHERE s IS NULL OR length(s) IN (1, 7);
RESET ALL;
