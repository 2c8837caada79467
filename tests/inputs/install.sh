#!/bin/sh
# Makes pg/, which looks like an installation to an experiment without nodes.
mkdir -p pg/bin pg/lib
printf '#!/bin/sh\necho "postgres (PostgreSQL) 18.0"\n' >pg/bin/postgres
printf '#!/bin/sh\necho "%s/pg/lib"\n' "$PWD" >pg/bin/pg_config
for program in pg_dump vacuumdb score; do
    printf '#!/bin/sh\necho 1\n' >pg/bin/$program
done
chmod +x pg/bin/*
echo code >pg/lib/module.so
