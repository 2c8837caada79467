-- Lists keywords, abbreviations, memory contexts, files and properties of indexes.
-- requires: 15
\set size 2
CREATE FUNCTION poll() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM count(*) FROM pg_get_keywords();
    PERFORM count(*) FROM pg_get_catalog_foreign_keys();
    PERFORM count(*) FROM pg_timezone_abbrevs;
    PERFORM count(*) FROM pg_backend_memory_contexts;
    PERFORM count(*) FROM pg_hba_file_rules;
    PERFORM count(*) FROM pg_ident_file_mappings;
    PERFORM pg_ls_archive_statusdir(), pg_ls_dir('pg_xact');
    PERFORM pg_stat_file('PG_VERSION'), pg_read_file('PG_VERSION');
    PERFORM pg_stat_get_backend_pid(b), pg_stat_get_backend_activity(b),
            pg_stat_get_backend_wait_event(b), pg_stat_get_backend_wait_event_type(b),
            pg_stat_get_backend_start(b), pg_stat_get_backend_xact_start(b),
            pg_stat_get_backend_client_addr(b), pg_stat_get_backend_client_port(b)
    FROM pg_stat_get_backend_idset() b;
    PERFORM pg_index_column_has_property('pg_class_oid_index'::regclass, 1, p),
            pg_index_has_property('pg_class_oid_index'::regclass, p),
            pg_indexam_has_property(403, p)
    FROM unnest('{asc,desc,nulls_first,nulls_last,orderable,distance_orderable,returnable,
                  search_array,search_nulls,clusterable,index_scan,bitmap_scan,backward_scan,
                  can_order,can_unique,can_multi_col,can_exclude,can_include}'::text[]) p;
END $$;
\timing on
SELECT count(poll()) FROM generate_series(1, :size) i;
