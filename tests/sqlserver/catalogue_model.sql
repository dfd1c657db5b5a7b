-- SQL Server's catalogue views and functions, as far as the connector reads them, over PostgreSQL's own.
CREATE SCHEMA dbo;
CREATE SCHEMA sys;
DO $$ BEGIN
    EXECUTE format('ALTER DATABASE %1$I SET search_path = dbo, sys; ALTER DATABASE %1$I SET jit = off', current_database());
END $$;
SET search_path = dbo, sys;

CREATE DOMAIN sys.ntext AS text;
CREATE DOMAIN sys.sql_variant AS text;
CREATE SEQUENCE sys.ddl_clock;

CREATE TABLE sys.facts AS SELECT * FROM (VALUES ('ProductVersion', '16.0.4135.4'), ('Edition', 'Standard Edition'),
    ('EngineEdition', '2'), ('ServerName', 'first'), ('db_owner', '1'), ('sysadmin', '1'), ('CodePage', '1252'),
    ('Collation', 'Latin1_General_CI_AS')) f (name, value);
CREATE FUNCTION sys.serverproperty(text) RETURNS text AS 'SELECT value FROM sys.facts WHERE name = $1' LANGUAGE sql;
CREATE FUNCTION sys.is_member(text) RETURNS int LANGUAGE sql AS $$ SELECT sys.serverproperty($1)::int $$;
CREATE FUNCTION sys.is_srvrolemember(text) RETURNS int LANGUAGE sql AS $$ SELECT sys.serverproperty($1)::int $$;
CREATE FUNCTION sys.has_perms_by_name(text, text, text) RETURNS int LANGUAGE sql
    AS $$ SELECT sys.is_member('db_owner') $$;
CREATE FUNCTION sys.collationproperty(text, text) RETURNS text LANGUAGE sql AS $$ SELECT sys.serverproperty($2) $$;
CREATE FUNCTION sys.databasepropertyex(text, text) RETURNS text LANGUAGE sql AS $$ SELECT sys.serverproperty($2) $$;
CREATE FUNCTION sys.db_id() RETURNS int LANGUAGE sql AS $$ SELECT 5 $$;
CREATE FUNCTION sys.db_name() RETURNS text LANGUAGE sql AS $$ SELECT current_database()::text $$;
CREATE FUNCTION sys.user_name() RETURNS text LANGUAGE sql AS $$ SELECT 'copier' $$;
CREATE FUNCTION sys.schema_name() RETURNS text LANGUAGE sql AS $$ SELECT 'dbo' $$;
CREATE FUNCTION sys.quotename(text) RETURNS text LANGUAGE sql AS $$ SELECT $1 $$;
CREATE FUNCTION sys.schema_id(text) RETURNS int LANGUAGE sql AS $$ SELECT to_regnamespace($1)::int $$;
CREATE FUNCTION sys.type_name(int) RETURNS text LANGUAGE sql AS $$ SELECT CASE $1::regtype::text
    WHEN 'integer' THEN 'int' WHEN 'double precision' THEN 'float' WHEN 'numeric' THEN 'decimal'
    WHEN 'text' THEN 'nvarchar' WHEN 'character varying' THEN 'nvarchar' WHEN 'bytea' THEN 'varbinary'
    WHEN 'timestamp without time zone' THEN 'datetime2' WHEN 'uuid' THEN 'uniqueidentifier' ELSE $1::regtype::text END
$$;

CREATE TABLE sys.databases AS
    SELECT 5 database_id, 0 is_cdc_enabled, 0 snapshot_isolation_state, 0 delayed_durability;
CREATE TABLE sys.configurations AS SELECT 'max text repl size (B)' AS name, -1 value_in_use;
CREATE TABLE sys.dm_server_services AS SELECT 'SQL Server Agent (MSSQLSERVER)' servicename, 4 status;
CREATE TABLE sys.cdc_jobs AS SELECT * FROM (VALUES (5, 'capture', 0, 1), (5, 'cleanup', 4320, 0))
    j (database_id, job_type, retention, pollinginterval);
CREATE TABLE sys.dm_cdc_errors (entry_time timestamptz, error_message text);
CREATE TABLE sys.dm_exec_sessions (session_id int, database_id int, context_info bytea);
CREATE TABLE sys.partition_schemes (data_space_id int);
CREATE TABLE sys.security_policies (object_id int, is_enabled int);
CREATE TABLE sys.security_predicates (object_id int, target_object_id int, predicate_type int);

CREATE VIEW sys.schemas AS SELECT oid::int schema_id, nspname::text AS name FROM pg_namespace;
CREATE VIEW sys.types AS SELECT oid::int user_type_id, sys.type_name(oid::int) AS name, 0 is_assembly_type,
    0 is_user_defined FROM pg_type;
CREATE VIEW sys.tables AS SELECT oid::int object_id, relnamespace::int schema_id, relname::text AS name,
    (SELECT last_value FROM sys.ddl_clock) modify_date, 0 is_memory_optimized,
    (relnamespace::regnamespace::text IN ('cdc', 'sys', 'job', 'pg_catalog', 'information_schema'))::int is_ms_shipped,
    (SELECT count(*) FROM pg_trigger WHERE tgrelid = c.oid AND tgname = 'capture') is_tracked_by_cdc
    FROM pg_class c WHERE relkind = 'r' AND relpersistence = 'p';
CREATE VIEW sys.columns AS SELECT attrelid::int object_id, attnum::int column_id, attname::text AS name,
    atttypid::int user_type_id, atttypid::int system_type_id,
    CASE WHEN atttypmod < 0 THEN -1 ELSE (atttypmod - 4) * 2 END max_length, (atttypmod - 4) >> 16 AS "precision",
    CASE WHEN atttypid = 'numeric'::regtype THEN (atttypmod - 4) & 255 ELSE 6 END AS scale,
    (NOT attnotnull)::int is_nullable, CASE WHEN attcollation <> 0 THEN 'Latin1_General_CI_AS' END collation_name,
    (attidentity <> '')::int is_identity, (attgenerated <> '')::int is_computed, 0 generated_always_type,
    0 is_column_set, NULL::int encryption_type
    FROM pg_attribute WHERE attnum > 0 AND NOT attisdropped;
CREATE VIEW sys.identity_columns AS
    SELECT object_id, column_id, 1 seed_value, 1 increment_value FROM sys.columns WHERE is_identity = 1;
CREATE VIEW sys.default_constraints AS SELECT adrelid::int parent_object_id, adnum::int parent_column_id,
    'DF_' || adnum AS name, '(' || regexp_replace(pg_get_expr(adbin, adrelid), '::[a-z ]+', '', 'g') || ')' definition
    FROM pg_attrdef;
CREATE VIEW sys.computed_columns AS SELECT object_id, column_id, 1 is_persisted, definition FROM sys.columns
    JOIN sys.default_constraints ON (parent_object_id, parent_column_id) = (object_id, column_id) WHERE is_computed = 1;
CREATE VIEW sys.indexes AS SELECT indrelid::int object_id, indexrelid::int - CASE WHEN indisprimary THEN
    indexrelid::int - 1 ELSE 0 END index_id, (SELECT relname::text FROM pg_class WHERE oid = indexrelid) AS name,
    indisprimary::int is_primary_key, indisunique::int is_unique, 0 is_unique_constraint, 2 - indisprimary::int AS type,
    (indpred IS NOT NULL)::int has_filter, pg_get_expr(indpred, indrelid) filter_definition, 0 is_disabled,
    0 is_hypothetical, 1 data_space_id, indkey FROM pg_index;
CREATE VIEW sys.index_columns AS SELECT object_id, index_id, k.n::int column_id, key_ordinal,
    0 is_descending_key, 0 is_included_column
    FROM sys.indexes, unnest(indkey) WITH ORDINALITY k (n, key_ordinal);
CREATE VIEW sys.foreign_keys AS SELECT oid::int object_id, conname::text AS name, conrelid::int parent_object_id,
    confrelid::int referenced_object_id, (confdeltype = 'c')::int delete_referential_action,
    0 is_disabled, 1 is_not_for_replication, conkey, confkey
    FROM pg_constraint WHERE contype = 'f';
CREATE VIEW sys.foreign_key_columns AS SELECT object_id constraint_object_id, parent_object_id, referenced_object_id, k.*
    FROM sys.foreign_keys, unnest(conkey, confkey) WITH ORDINALITY
    k (parent_column_id, referenced_column_id, constraint_column_id);
CREATE VIEW sys.triggers AS SELECT tgrelid::int parent_id, tgname::text AS name, 0 is_disabled, 0 is_not_for_replication
    FROM pg_trigger WHERE NOT tgisinternal;
CREATE VIEW sys.dm_db_partition_stats AS SELECT oid::int object_id, 1 index_id, greatest(reltuples, 0)::bigint row_count,
    relpages + 1 used_page_count FROM pg_class;

CREATE FUNCTION sys.lock_shared(t regclass) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE has_rows boolean;
BEGIN
    EXECUTE format('LOCK TABLE %s IN SHARE MODE', t);
    EXECUTE format('SELECT EXISTS (SELECT FROM %s)', t) INTO has_rows;
    RETURN has_rows;
END $$;
