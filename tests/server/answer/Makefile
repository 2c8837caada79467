MODULES = answer
EXTENSION = answer
DATA = answer--1.sql
PG_CONFIG = pg_config
PGXS := $(shell $(PG_CONFIG) --pgxs)
include $(PGXS)
