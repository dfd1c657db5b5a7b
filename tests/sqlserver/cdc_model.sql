-- Change data capture as Microsoft documents it. Triggers play the log, and job.scan() plays the capture job.
CREATE SCHEMA cdc;
CREATE SCHEMA job;

CREATE TABLE cdc.change_tables (object_id int, source_object_id int, capture_instance text, start_lsn bytea,
    create_date timestamptz DEFAULT clock_timestamp());
CREATE TABLE cdc.captured_columns (object_id int, column_name text, column_id int, column_ordinal int);
CREATE TABLE cdc.lsn_time_mapping (start_lsn bytea PRIMARY KEY, tran_end_time timestamp(3));
CREATE TABLE cdc.ddl_history (source_object_id int, object_id int, ddl_command text, ddl_lsn bytea);

CREATE SEQUENCE job.log_end INCREMENT 16 START 256;
CREATE TABLE job.commits (xid bigint PRIMARY KEY, lsn bytea);
-- Operation 0 is DDL.
CREATE TABLE job.log (xid bigint DEFAULT txid_current(), change_table int, operation int, command int, seqval bytea,
    mask bytea, image jsonb);
-- Whether an unchanged (max) value is NULL in the new image too. Microsoft says so only of the old one.
CREATE TABLE job.manner AS SELECT false omits_new_values;

CREATE FUNCTION job.next_lsn() RETURNS bytea LANGUAGE sql
    AS $$ SELECT '\x0001'::bytea || int8send(nextval('job.log_end')) $$;
-- The server is two hours ahead of UTC.
CREATE FUNCTION job.local_time() RETURNS timestamp LANGUAGE sql
    AS $$ SELECT clock_timestamp() AT TIME ZONE 'UTC' + interval '2 hours' $$;
-- The connector takes a mask for opaque, so here it is a list of ordinals.
CREATE FUNCTION sys.fn_cdc_is_bit_set(int, bytea) RETURNS int LANGUAGE sql
    AS $$ SELECT (position(set_byte('\x00', 0, $1) IN $2) > 0)::int $$;

CREATE FUNCTION job.note_commit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(1);
    INSERT INTO job.commits VALUES (txid_current(), job.next_lsn()) ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON job.log INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION job.note_commit();

CREATE FUNCTION job.record(source regclass, operation int, command bigint, seqval bytea, image jsonb,
                           changed text[] DEFAULT NULL) RETURNS void LANGUAGE sql AS $$
    INSERT INTO job.log (change_table, operation, command, seqval, mask, image)
    SELECT t.object_id, operation, command, seqval,
           (SELECT string_agg(set_byte('\x00', 0, column_ordinal), '') FROM cdc.captured_columns c
            WHERE c.object_id = t.object_id AND (changed IS NULL OR column_name = ANY (changed))), image
    FROM cdc.change_tables t WHERE source_object_id = source::int $$;

CREATE FUNCTION job.note_row() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    seqval bytea := job.next_lsn();
    command bigint := currval('job.log_end');
    was jsonb := to_jsonb(OLD);
    becomes jsonb := to_jsonb(NEW);
    changed text[] := ARRAY(SELECT key FROM jsonb_each(becomes) WHERE value <> was -> key);
    computed text[]; legacy text[]; unchanged text[]; moves boolean;
BEGIN
    SELECT coalesce(array_agg(attname::text) FILTER (WHERE attgenerated <> ''), '{}'),
           coalesce(array_agg(attname::text) FILTER (WHERE atttypid = 'sys.ntext'::regtype), '{}'),
           coalesce(array_agg(attname::text) FILTER (WHERE attname <> ALL (changed) AND
                    atttypid IN ('text'::regtype, 'bytea'::regtype, 'sys.ntext'::regtype)), '{}'),
           bool_or(attname = ANY (changed) AND attnum IN
                   (SELECT unnest(indkey) FROM pg_index WHERE indrelid = TG_RELID AND indisprimary))
    INTO computed, legacy, unchanged, moves FROM pg_attribute WHERE attrelid = TG_RELID AND attnum > 0;
    IF TG_OP = 'UPDATE' AND NOT moves THEN
        PERFORM job.record(TG_RELID, 3, command, seqval, was - computed - legacy - unchanged, changed);
        PERFORM job.record(TG_RELID, 4, command, seqval, becomes - computed -
                           CASE WHEN (SELECT omits_new_values FROM job.manner) THEN unchanged ELSE '{}' END, changed);
        RETURN NULL;
    END IF;
    IF TG_OP <> 'INSERT' THEN PERFORM job.record(TG_RELID, 1, command, seqval, was - computed - legacy); END IF;
    IF TG_OP <> 'DELETE' THEN PERFORM job.record(TG_RELID, 2, command + 1, seqval, becomes - computed); END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION sys.enable_table(source_schema text, source_name text, instance text) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    source regclass := format('%I.%I', source_schema, source_name);
    change_table text := format('cdc.%I', instance || '_CT');
BEGIN
    IF (SELECT count(*) FROM cdc.change_tables WHERE source_object_id = source::int) = 2 THEN
        RAISE 'Two capture instances already exist for source table %.', source;
    END IF;
    EXECUTE format('DROP TRIGGER IF EXISTS capture ON %1$s; '
                   'CREATE TRIGGER capture AFTER INSERT OR UPDATE OR DELETE ON %1$s '
                   'FOR EACH ROW EXECUTE FUNCTION job.note_row()', source);
    EXECUTE format('CREATE TABLE %s AS SELECT NULL::bytea "__$start_lsn", NULL::bytea "__$seqval", 0 "__$operation", '
                   'NULL::bytea "__$update_mask", s.*, 0 "__$command_id" FROM %s s WITH NO DATA', change_table, source);
    INSERT INTO cdc.change_tables VALUES (change_table::regclass::int, source::int, instance, job.next_lsn());
    INSERT INTO cdc.captured_columns SELECT change_table::regclass::int, name, column_id,
        row_number() OVER (ORDER BY column_id) FROM sys.columns WHERE object_id = source::int;
END $$;

CREATE FUNCTION sys.disable_table(instance text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(2);
    DELETE FROM cdc.captured_columns WHERE object_id = format('cdc.%I', instance || '_CT')::regclass::int;
    DELETE FROM cdc.change_tables WHERE capture_instance = instance;
    EXECUTE format('DROP TABLE cdc.%I', instance || '_CT');
END $$;

CREATE FUNCTION job.note_ddl() RETURNS event_trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM nextval('sys.ddl_clock');
    IF TG_TAG = 'ALTER TABLE' AND current_query() NOT ILIKE '%RENAME%' THEN
        PERFORM job.record(objid, 0, 0, NULL, to_jsonb(current_query()))
        FROM (SELECT DISTINCT objid FROM pg_event_trigger_ddl_commands() WHERE object_type = 'table') c;
    ELSIF TG_TAG = 'DROP TABLE' AND current_query() ILIKE '%DROP TABLE%' THEN
        PERFORM sys.disable_table(capture_instance) FROM cdc.change_tables
        WHERE source_object_id NOT IN (SELECT oid::int FROM pg_class) AND object_id IN (SELECT oid::int FROM pg_class);
    END IF;
END $$;

CREATE FUNCTION job.scan() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    taken bigint[];
    t record;
    c record;
BEGIN
    PERFORM pg_advisory_xact_lock(2);
    taken := ARRAY(SELECT xid FROM job.commits);
    IF taken = '{}' THEN RETURN; END IF;
    INSERT INTO cdc.ddl_history SELECT source_object_id, object_id, image #>> '{}', lsn FROM job.log
        JOIN job.commits USING (xid) JOIN cdc.change_tables ON object_id = change_table
        WHERE operation = 0 AND xid = ANY (taken);
    FOR t IN SELECT * FROM cdc.change_tables WHERE object_id IN (SELECT change_table FROM job.log) LOOP
        FOR c IN SELECT s.attname, format_type(s.atttypid, s.atttypmod) AS type FROM pg_attribute s
                 JOIN pg_attribute k USING (attname) WHERE s.attrelid = t.source_object_id AND k.attrelid = t.object_id
                 AND (s.atttypid, s.atttypmod) <> (k.atttypid, k.atttypmod) AND NOT s.attisdropped LOOP
            EXECUTE format('ALTER TABLE %s ALTER %I TYPE %s', t.object_id::regclass, c.attname, c.type);
        END LOOP;
        -- In no useful order, so that a reader has to ask for one.
        EXECUTE format('INSERT INTO %1$s SELECT r.* FROM job.log JOIN job.commits USING (xid), jsonb_populate_record('
                       'NULL::%1$s, image || jsonb_build_object(''__$start_lsn'', lsn, ''__$seqval'', seqval, '
                       '''__$operation'', operation, ''__$update_mask'', mask, ''__$command_id'', command)) r '
                       'WHERE change_table = $1 AND operation <> 0 AND xid = ANY ($2) ORDER BY md5(image::text)',
                       t.object_id::regclass) USING t.object_id, taken;
    END LOOP;
    INSERT INTO cdc.lsn_time_mapping SELECT lsn, job.local_time() FROM job.commits WHERE xid = ANY (taken);
    DELETE FROM job.log WHERE xid = ANY (taken);
    DELETE FROM job.commits WHERE xid = ANY (taken);
END $$;

-- What the capture job notes while nothing is captured.
CREATE FUNCTION job.note_idle() RETURNS void LANGUAGE sql
    AS 'INSERT INTO cdc.lsn_time_mapping VALUES (job.next_lsn(), job.local_time())';

-- The clean-up job, with the newest entry for its low water mark.
CREATE FUNCTION job.clean_up(instances text DEFAULT '%') RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    low bytea := (SELECT start_lsn FROM cdc.lsn_time_mapping ORDER BY 1 DESC LIMIT 1);
    change_table regclass;
BEGIN
    FOR change_table IN UPDATE cdc.change_tables SET start_lsn = greatest(start_lsn, low)
                        WHERE capture_instance LIKE instances RETURNING object_id LOOP
        EXECUTE format('DELETE FROM %s WHERE "__$start_lsn" < $1', change_table) USING low;
    END LOOP;
    DELETE FROM cdc.lsn_time_mapping WHERE start_lsn < ALL (SELECT start_lsn FROM cdc.change_tables);
END $$;

CREATE EVENT TRIGGER note_ddl ON ddl_command_end EXECUTE FUNCTION job.note_ddl();
