SELECT * FROM t WHERE current_setting('my.mark') = 'kept' AND to_regclass('leak') IS NULL;
