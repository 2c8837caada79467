SET my.mark = 'leaked';
CREATE TABLE leak AS SELECT 1;
DELETE FROM t WHERE i < 3;
