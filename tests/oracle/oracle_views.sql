-- Oracle's dictionary and LogMiner's views, with the columns that the connector reads, over PostgreSQL's catalogue.
-- A name's `#` is spelled `_`. The user is SHOP, and only schemas in capitals count.
CREATE SCHEMA "SHOP";
CREATE SCHEMA "OTHER";
CREATE SCHEMA oracle;
SET search_path = oracle, "SHOP";

CREATE DOMAIN oracle_date AS timestamp(0);
CREATE DOMAIN raw AS bytea;
CREATE VIEW dual AS SELECT 'X' AS dummy;
CREATE FUNCTION to_char(text) RETURNS text LANGUAGE sql AS $$ SELECT $1 $$;
CREATE FUNCTION to_char(bigint) RETURNS text LANGUAGE sql AS $$ SELECT $1::text $$;
CREATE FUNCTION to_char(integer) RETURNS text LANGUAGE sql AS $$ SELECT $1::text $$;
CREATE FUNCTION to_char(numeric) RETURNS text LANGUAGE sql
    AS $$ SELECT regexp_replace(trim_scale($1)::text, '^(-?)0\.', '\1.') $$;
CREATE FUNCTION to_char(float8) RETURNS text LANGUAGE sql
    AS $$ SELECT replace(replace($1::text, 'Infinity', 'Inf'), 'NaN', 'Nan') $$;
CREATE FUNCTION to_number(text) RETURNS numeric LANGUAGE sql AS $$ SELECT $1::numeric $$;
CREATE FUNCTION to_binary_double(text) RETURNS float8 LANGUAGE sql AS $$ SELECT $1::float8 $$;
CREATE FUNCTION to_moment(text) RETURNS timestamp LANGUAGE sql AS $$ SELECT ltrim($1, '+')::timestamp $$;
CREATE FUNCTION to_clob(text) RETURNS text LANGUAGE sql AS $$ SELECT $1 $$;
CREATE FUNCTION to_blob(bytea) RETURNS bytea LANGUAGE sql AS $$ SELECT $1 $$;
CREATE FUNCTION hextoraw(text) RETURNS bytea LANGUAGE sql AS $$ SELECT decode($1, 'hex') $$;
CREATE FUNCTION from_tz(timestamp, text) RETURNS timestamptz LANGUAGE sql AS $$ SELECT $1 AT TIME ZONE 'UTC' $$;
CREATE FUNCTION sys_extract_utc(timestamptz) RETURNS timestamp LANGUAGE sql AS $$ SELECT $1 AT TIME ZONE 'UTC' $$;
CREATE FUNCTION raw_to_char(bytea, text) RETURNS text LANGUAGE sql AS $$ SELECT convert_from($1, 'WIN1252') $$;
CREATE FUNCTION compare(anycompatible, anycompatible) RETURNS integer LANGUAGE sql AS 'SELECT ($1 <> $2)::integer';
CREATE FUNCTION set_client_info(text) RETURNS text LANGUAGE sql AS $$ SELECT $1 $$;
CREATE FUNCTION set_identifier(text) RETURNS text LANGUAGE sql
    AS $$ SELECT set_config('oracle.identifier', coalesce($1, ''), false) $$;

CREATE TABLE userenv (name text, value text);
INSERT INTO userenv VALUES ('CURRENT_SCHEMA', 'SHOP'), ('SESSION_USER', 'SHOP'), ('CON_ID', '3'), ('CON_NAME', 'SALES'),
    ('SERVER_HOST', 'db1'), ('DB_UNIQUE_NAME', 'MAIN'), ('SESSIONID', '77');
CREATE FUNCTION sys_context(text, text) RETURNS text STABLE LANGUAGE sql
    AS $$ SELECT (SELECT value FROM userenv WHERE name = $2) $$;

CREATE TABLE v$database AS SELECT 1000::bigint AS current_scn, 42 AS dbid, 1 AS resetlogs_change_, 1 AS resetlogs_time,
    'ARCHIVELOG' AS log_mode, 'YES' AS supplemental_log_data_min, 'NO' AS supplemental_log_data_all,
    'YES' AS force_logging, 'READ WRITE' AS open_mode;
CREATE TABLE v$thread AS SELECT 'PUBLIC' AS enabled;
CREATE TABLE v$parameter AS SELECT 'undo_retention' AS name, '7200' AS value;
CREATE TABLE nls_database_parameters (parameter, value) AS
    VALUES ('NLS_CHARACTERSET', 'AL32UTF8'), ('NLS_NCHAR_CHARACTERSET', 'AL16UTF16');
CREATE TABLE product_component_version AS SELECT 'Oracle Database 19c' AS product, '19.0.0.0.0' AS version;
CREATE TABLE session_privs (privilege) AS VALUES ('CREATE TABLE'), ('UNLIMITED TABLESPACE'), ('LOGMINING');
CREATE TABLE user_users AS SELECT 'SHOP' AS username, 'USERS' AS default_tablespace;
CREATE TABLE user_ts_quotas (tablespace_name text, max_bytes bigint);
CREATE TABLE gv$session (inst_id int, sid int, saddr text, audsid int, username text, client_info text, status text);
CREATE TABLE gv$transaction (inst_id int, ses_addr text, xidusn int, xidslot int, xidsqn int);
CREATE TABLE gv$locked_object (inst_id int, xidusn int, xidslot int, xidsqn int, object_id bigint);
CREATE TABLE dba_external_tables (owner text, table_name text);
CREATE TABLE dba_mviews (owner text, mview_name text);
CREATE TABLE dba_policies (object_owner text, object_name text, enable text, sel text);
CREATE TABLE dba_tab_privs (owner text, table_schema text, table_name text, privilege text, grantee text, type text);
CREATE TABLE dba_col_privs (LIKE dba_tab_privs, column_name text);
CREATE TABLE dba_sequences (sequence_owner text, sequence_name text, increment_by int, min_value numeric,
    max_value numeric, cycle_flag text, last_number numeric, cache_size int);

CREATE VIEW dba_users AS SELECT nspname::text AS username, 'N' AS oracle_maintained FROM pg_namespace
    WHERE nspname = upper(nspname);
CREATE VIEW relations AS SELECT c.*, c.oid AS id, c.xmin AS written, nspname::text AS owner, relname::text AS name
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname = upper(nspname);
CREATE VIEW dba_tables AS SELECT owner, name AS table_name, nullif(reltuples, -1)::bigint AS num_rows, 100 AS avg_row_len,
    'N' AS temporary, 'NO' AS nested, 'N' AS secondary, 'NO' AS dropped, NULL AS iot_name,
    obj_description(id) AS iot_type, CASE relpersistence WHEN 'u' THEN 'NO' ELSE 'YES' END AS logging
    FROM relations WHERE relkind IN ('r', 'p') AND NOT relispartition;
CREATE VIEW user_tables AS SELECT * FROM dba_tables WHERE owner = 'SHOP';
CREATE VIEW dba_objects AS SELECT owner, id::bigint AS object_id,
    coalesce((SELECT relname::text FROM pg_class WHERE oid = pg_partition_root(id)), name) AS object_name,
    CASE WHEN relispartition THEN 'TABLE PARTITION' WHEN relkind = 'v' THEN 'VIEW' ELSE 'TABLE' END AS object_type,
    timestamp '2030-01-01' + written::text::bigint * interval '1 s' AS last_ddl_time
    FROM relations WHERE relkind IN ('r', 'p', 'v') UNION ALL SELECT 'SYS', 1, 'DBMS_LOGMNR', 'PACKAGE', NULL;
CREATE VIEW dba_tab_cols AS SELECT owner, name AS table_name, attname::text AS column_name,
    CASE typname WHEN 'numeric' THEN 'NUMBER' WHEN 'varchar' THEN 'VARCHAR2' WHEN 'bpchar' THEN 'CHAR'
        WHEN 'text' THEN 'CLOB' WHEN 'bytea' THEN 'BLOB' WHEN 'float8' THEN 'BINARY_DOUBLE' WHEN 'oracle_date' THEN 'DATE'
        WHEN 'timestamp' THEN 'TIMESTAMP(' || atttypmod || ')' WHEN 'xml' THEN 'XMLTYPE'
        WHEN 'timestamptz' THEN 'TIMESTAMP(' || atttypmod || ') WITH TIME ZONE' ELSE upper(typname) END AS data_type,
    CASE WHEN typname = 'numeric' AND atttypmod > 0 THEN (atttypmod - 4) >> 16 END AS data_precision,
    CASE WHEN typname = 'numeric' AND atttypmod > 0 THEN (atttypmod - 4) & 2047 END AS data_scale,
    CASE typname WHEN 'raw' THEN 2000 ELSE least(4 * (atttypmod - 4), 4000) END AS data_length,
    atttypmod - 4 AS char_length, 'C' AS char_used, CASE WHEN attnotnull THEN 'N' ELSE 'Y' END AS nullable,
    CASE attgenerated WHEN 's' THEN 'YES' ELSE 'NO' END AS virtual_column, 'NO' AS hidden_column, 'YES' AS user_generated,
    'NO' AS identity_column, 'NO' AS default_on_null, attnum AS internal_column_id,
    CASE WHEN attgenerated = '' THEN (SELECT count(*) FROM pg_attribute e WHERE e.attrelid = id AND NOT e.attisdropped
        AND e.attgenerated = '' AND e.attnum BETWEEN 1 AND a.attnum) END AS segment_column_id,
    length(pg_get_expr(adbin, id)) AS default_length,
    regexp_replace(pg_get_expr(adbin, id), '::[a-z ]+', '', 'g') AS data_default
    FROM relations JOIN pg_attribute a ON attrelid = id JOIN pg_type t ON t.oid = atttypid
    LEFT JOIN pg_attrdef ON adrelid = id AND adnum = attnum WHERE attnum > 0 AND NOT attisdropped;
CREATE TABLE dba_tab_identity_cols (owner text, table_name text, column_name text, generation_type text, sequence_name text);
CREATE VIEW dba_constraints AS SELECT owner, name AS table_name, conname::text AS constraint_name, id, conkey,
    CASE contype WHEN 'f' THEN 'R' ELSE upper(contype::text) END AS constraint_type, 'ENABLED' AS status,
    'VALIDATED' AS validated, CASE WHEN condeferrable THEN 'DEFERRABLE' ELSE 'NOT DEFERRABLE' END AS "deferrable",
    conname::text AS index_name, CASE confdeltype WHEN 'c' THEN 'CASCADE' ELSE 'NO ACTION' END AS delete_rule,
    owner AS r_owner, (SELECT relname::text FROM pg_class WHERE oid = conindid AND contype = 'f') AS r_constraint_name
    FROM relations JOIN pg_constraint ON conrelid = id;
CREATE VIEW dba_cons_columns AS SELECT owner, table_name, constraint_name, attname::text AS column_name,
    array_position(conkey, attnum) AS "position" FROM dba_constraints JOIN pg_attribute ON attrelid = id AND attnum = ANY (conkey);
CREATE VIEW dba_indexes AS SELECT owner, owner AS table_owner, name AS table_name, id, indkey, 'NORMAL' AS index_type,
    (SELECT relname::text FROM pg_class WHERE oid = indexrelid) AS index_name,
    CASE WHEN indisunique THEN 'UNIQUE' ELSE 'NONUNIQUE' END AS uniqueness FROM relations JOIN pg_index ON indrelid = id;
CREATE VIEW dba_ind_columns AS SELECT owner AS index_owner, index_name, attname::text AS column_name,
    array_position(indkey, attnum) AS column_position FROM dba_indexes JOIN pg_attribute ON attrelid = id AND attnum = ANY (indkey);
CREATE VIEW dba_triggers AS SELECT owner, owner AS table_owner, name AS table_name, tgname::text AS trigger_name,
    'TABLE' AS base_object_type, CASE tgenabled WHEN 'D' THEN 'DISABLED' ELSE 'ENABLED' END AS status
    FROM relations JOIN pg_trigger ON tgrelid = id WHERE NOT tgisinternal;
CREATE TABLE logged (id oid);
CREATE VIEW dba_log_groups AS SELECT owner, name AS table_name, 'SYS_C1' AS log_group_name,
    'ALL COLUMN LOGGING' AS log_group_type FROM relations JOIN logged USING (id);

-- The redo, in the files of `logs`.
CREATE TABLE redo (n serial, scn bigint, operation_code int, xidusn int DEFAULT 5, xidslt int, "rollback" int DEFAULT 0,
    csf int DEFAULT 0, data_obj_ bigint DEFAULT 0, audit_sessionid int DEFAULT 0, row_id text, seg_owner text,
    "timestamp" timestamp DEFAULT '2030-01-31 13:00:00', info text, sql_redo text, src_con_name text DEFAULT 'SALES');
CREATE TABLE logs (sequence_ int, first_change_ numeric, next_change_ numeric DEFAULT 9295429630892703743,
    thread_ int DEFAULT 1, is_online boolean DEFAULT true, is_archived boolean DEFAULT false);
INSERT INTO logs VALUES (1, 1);
CREATE VIEW v$log AS SELECT *, sequence_ AS group_, 1000 AS bytes, 'ACTIVE' AS status FROM logs WHERE is_online;
CREATE VIEW v$logfile AS SELECT group_, '/redo/' || group_ AS member, NULL AS status FROM v$log;
CREATE VIEW v$archived_log AS SELECT *, '/archive/' || sequence_ AS name, 2 AS blocks, 500 AS block_size, 'A' AS status,
    'NO' AS standby_dest, 1 AS dest_id, 1 AS resetlogs_change_, 1 AS resetlogs_time FROM logs WHERE is_archived;
CREATE VIEW v$transaction AS SELECT scn AS start_scn FROM redo s WHERE operation_code = 6
    AND NOT EXISTS (SELECT FROM redo e WHERE e.n > s.n AND e.xidslt = s.xidslt AND e.operation_code IN (7, 36));
CREATE FUNCTION add_logfile(path text, is_new boolean) RETURNS text LANGUAGE sql AS $$ SELECT set_config('oracle.logs',
    CASE WHEN is_new THEN '' ELSE current_setting('oracle.logs', true) || ',' END || split_part(path, '/', 3), false)
$$;
CREATE FUNCTION start_logmnr(startscn bigint, endscn bigint) RETURNS text LANGUAGE sql
    AS $$ SELECT set_config('oracle.range', int8range(startscn, endscn, '[]')::text, false) $$;
CREATE FUNCTION end_logmnr() RETURNS text LANGUAGE sql AS $$ SELECT set_config('oracle.logs', '', false) $$;
CREATE VIEW v$logmnr_contents AS SELECT * FROM redo WHERE scn <@ current_setting('oracle.range')::int8range
    AND EXISTS (SELECT FROM logs WHERE scn >= first_change_ AND scn < next_change_
                AND sequence_::text = ANY (string_to_array(current_setting('oracle.logs'), ','))) ORDER BY n;

CREATE FUNCTION next_scn() RETURNS bigint LANGUAGE sql
    AS 'UPDATE v$database SET current_scn = current_scn + 1 RETURNING current_scn';
CREATE FUNCTION log_ddl(object bigint, statement text, session int) RETURNS void LANGUAGE sql AS $$
    INSERT INTO redo (scn, operation_code, xidslt, data_obj_, audit_sessionid, seg_owner, sql_redo)
    VALUES (next_scn(), 6, 98, 0, 0, NULL, NULL), (next_scn(), 5, 98, object, session, 'SHOP', statement),
           (next_scn(), 7, 98, 0, 0, NULL, NULL) $$;
CREATE FUNCTION supplement(name text, verb text) RETURNS void LANGUAGE sql AS $$
    DELETE FROM logged WHERE id = name::regclass;
    INSERT INTO logged SELECT name::regclass WHERE verb = 'ADD';
    SELECT log_ddl(name::regclass::bigint, format('ALTER TABLE %s %s SUPPLEMENTAL LOG DATA (ALL) COLUMNS', name, verb), 0)
$$;
CREATE FUNCTION log_commit() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO redo (scn, operation_code, xidslt) VALUES (next_scn(), 6, 99), (next_scn(), 7, 99);
    RETURN NULL; END $$;
