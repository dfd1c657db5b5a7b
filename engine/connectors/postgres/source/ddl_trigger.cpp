#include "engine/connectors/postgres/source/ddl_trigger.h"

#include "engine/connectors/postgres/common/catalogue_description.h"
#include "engine/connectors/postgres/source/ddl_recording_sql.h"
#include "engine/connectors/postgres/source/ddl_statement_sql.h"
#include "engine/connectors/postgres/source/replica_identity.h"
#include "engine/connectors/postgres/source/source_tables.h"

#include <fmt/format.h>

namespace twintrail::postgres {
namespace {

constexpr std::string_view tableNames = "schema_watch,recorded_table,unrecorded_change,schema_change";
constexpr std::string_view functionNames =
    "note_search_path,record_ddl,follow_ddl,tables_of,dependents_of,dropped_from,portable_statement,"
    "widen_identities,is_selected,current_record,admit_table,record_table,watch_schema,renew_description";

/// Those of a Connection that decide how the catalogue is spelled, so that descriptions equal what it would read.
constexpr std::string_view definer = R"(SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET standard_conforming_strings = on SET quote_all_identifiers = off SET DateStyle = 'ISO, YMD' SET TimeZone = 'UTC'
SET IntervalStyle = postgres SET extra_float_digits = 3 SET bytea_output = hex SET lc_monetary = 'C'
SET jit = off SET plan_cache_mode = force_generic_plan SET max_parallel_workers_per_gather = 0
SET array_nulls = on SET client_min_messages = warning)";

constexpr std::string_view tables = R"(
CREATE TABLE IF NOT EXISTS twintrail.schema_watch (
    publication text PRIMARY KEY,
    included text[] NOT NULL, -- Regular expressions: each mask's schema and table in turn.
    excluded text[] NOT NULL,
    started_at pg_lsn NOT NULL DEFAULT '0/0');
CREATE TABLE IF NOT EXISTS twintrail.recorded_table (
    relid oid,
    publication text,
    membership oid NOT NULL, -- Its row in pg_publication_rel.
    generation text NOT NULL,
    announced_at pg_lsn,
    name text NOT NULL,
    members oid[] NOT NULL, -- Itself and its partitions.
    indexes text[] NOT NULL,
    description text NOT NULL,
    PRIMARY KEY (relid, publication));
CREATE TABLE IF NOT EXISTS twintrail.unrecorded_change (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    publication text NOT NULL,
    relid oid NOT NULL);
CREATE TABLE IF NOT EXISTS twintrail.schema_change (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    publication text NOT NULL,
    relid oid NOT NULL,
    before text,
    after text,
    generation text,
    statement text,
    changed_rows boolean,
    rewritten boolean,
    fillers text);
)";

// The lock timeout lies far below deadlock_timeout, so that it is our wait that ends and not the application's.
// note_search_path() has to see the caller's path, so it has only the caller's rights and qualifies every name.
// Triggers of one event fire in the order of their names.
constexpr std::string_view triggers = R"(
CREATE FUNCTION twintrail.note_search_path() RETURNS event_trigger LANGUAGE plpgsql AS $body$
BEGIN
    PERFORM pg_catalog.set_config('twintrail.schemas', pg_catalog.current_schemas(false)::pg_catalog.text, true);
END $body$;

CREATE FUNCTION twintrail.record_ddl() RETURNS event_trigger LANGUAGE plpgsql {definer} SET lock_timeout = '200ms'
AS $body$
DECLARE
    v_stack text;
BEGIN
    IF current_setting('twintrail.recording', true) = 'on'
       OR NOT EXISTS (SELECT FROM pg_publication WHERE starts_with(pubname, 'twintrail_'))
          AND tg_tag <> 'DROP PUBLICATION' THEN
        RETURN;
    END IF;
    -- The earlier events only take notes, so that a statement is recorded once, at its end.
    IF tg_event = 'sql_drop' THEN
        PERFORM set_config('twintrail.dropped', array_to_string(twintrail.dropped_from(), ','), true);
    ELSIF tg_event = 'table_rewrite' THEN
        -- The reasons 2 and 4 are a new default and a new type; the others only move the rows.
        PERFORM set_config('twintrail.rewritten',
                           concat_ws(',', nullif(current_setting('twintrail.rewritten', true), ''),
                                     coalesce(pg_partition_root(relid)::oid, relid)), true)
        FROM pg_event_trigger_table_rewrite_oid() relid WHERE pg_event_trigger_table_rewrite_reason() & 6 <> 0;
    ELSE
        GET DIAGNOSTICS v_stack = PG_CONTEXT;
        PERFORM set_config('twintrail.recording', 'on', true);
        PERFORM twintrail.follow_ddl(tg_tag, substring(v_stack FROM '\n(.*)'));
        PERFORM set_config(setting, '', true)
        FROM unnest(ARRAY['twintrail.recording', 'twintrail.dropped', 'twintrail.rewritten']) setting;
    END IF;
EXCEPTION WHEN OTHERS THEN
    RAISE WARNING 'Twintrail could not follow this statement: %', SQLERRM;
    BEGIN
        INSERT INTO twintrail.unrecorded_change (publication, relid)
        SELECT publication, relid FROM twintrail.recorded_table;
    EXCEPTION WHEN OTHERS THEN
        RAISE WARNING 'Twintrail could not note that either; reload the tables that it changed: %', SQLERRM;
    END;
END $body$;

CREATE EVENT TRIGGER twintrail_ddl_drop ON sql_drop EXECUTE FUNCTION twintrail.record_ddl();
CREATE EVENT TRIGGER twintrail_ddl_rewrite ON table_rewrite EXECUTE FUNCTION twintrail.record_ddl();
CREATE EVENT TRIGGER twintrail_ddl_path ON ddl_command_end EXECUTE FUNCTION twintrail.note_search_path();
CREATE EVENT TRIGGER twintrail_ddl_record ON ddl_command_end EXECUTE FUNCTION twintrail.record_ddl();
ALTER EVENT TRIGGER twintrail_ddl_drop ENABLE ALWAYS;
ALTER EVENT TRIGGER twintrail_ddl_rewrite ENABLE ALWAYS;
ALTER EVENT TRIGGER twintrail_ddl_path ENABLE ALWAYS;
ALTER EVENT TRIGGER twintrail_ddl_record ENABLE ALWAYS;
)";

std::string ourFunctions() {
    return fmt::format("FROM pg_proc WHERE pronamespace = 'twintrail'::regnamespace AND proname = ANY ('{{{}}}')",
                       functionNames);
}

/// PL/pgSQL, with a variable `ours`.
std::string forEachFunction(std::string_view statement) {
    return fmt::format("FOR ours IN SELECT oid::regprocedure::text {} LOOP\n    EXECUTE format({}, ours);\nEND LOOP;\n",
                       ourFunctions(), quoteLiteral(statement));
}

std::string functions() {
    constexpr std::string_view fillers = R"(
        SELECT DISTINCT attname, array_to_string(attmissingval, '') FROM pg_attribute
        WHERE attrelid = ANY (v_new.members) AND atthasmissing AND NOT attisdropped)";
    return fmt::format(fmt::runtime(fmt::format("{}{}{}", ddl_sql::recording, ddl_sql::statement, triggers)),
                       fmt::arg("definer", definer), fmt::arg("description", descriptionSql("v_table")),
                       fmt::arg("members", withMembers("ARRAY[v_table]")), fmt::arg("fillers", recordsSql(fillers)),
                       fmt::arg("publishable", canBePublished("v_table")),
                       fmt::arg("widenings", identitiesToWiden("v_roots")));
}

} // namespace

std::string lesserOwnersQuery() {
    return fmt::format(R"(SELECT object, rolname AS owner FROM (
    SELECT 'SCHEMA twintrail', nspowner FROM pg_namespace WHERE nspname = 'twintrail'
    UNION ALL
    SELECT 'TABLE twintrail.' || relname, relowner FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
    WHERE nspname = 'twintrail' AND relname = ANY ('{{replica_identity,{}}}')
) owned(object, role) JOIN pg_roles r ON r.oid = role WHERE NOT rolsuper ORDER BY 1)",
                       tableNames);
}

std::string ddlTriggerScript(const std::string& user) {
    std::string quote = "$install$";
    while (user.find(quote) != std::string::npos)
        quote.insert(1, "_");
    // Other users who could watch before keep that right, as they do on the tables.
    return fmt::format(R"(
-- Records DDL, publishes new tables, and keeps UPDATE and DELETE working on a captured table that loses its key or
-- gains a partition. Needs a superuser.
DO {quote}
DECLARE
    ours text;
BEGIN
IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = current_user AND rolsuper) THEN
    RAISE WARNING 'Twintrail''s event trigger is not installed: that takes a superuser.';
    RETURN;
END IF;
SELECT string_agg(object, ', ') INTO ours FROM ({lesserOwners}) lesser;
IF ours IS NOT NULL THEN
    RAISE WARNING 'Twintrail''s event trigger is not installed: a superuser must first own %.', ours
        USING HINT = 'validate database=source gives the SQL for that.';
    RETURN;
END IF;
SET LOCAL twintrail.recording = on;
{drop}{tables}{functions}
{revoke}GRANT SELECT ON twintrail.recorded_table, twintrail.unrecorded_change, twintrail.schema_watch TO {user};
GRANT UPDATE (started_at) ON twintrail.schema_watch TO {user};
FOR ours IN SELECT DISTINCT grantee::regrole::text FROM pg_class, aclexplode(relacl)
            WHERE oid = 'twintrail.schema_watch'::regclass AND grantee <> 0 LOOP
    EXECUTE 'GRANT EXECUTE ON FUNCTION twintrail.is_selected, twintrail.watch_schema, twintrail.renew_description TO '
            || ours;
END LOOP;
SET LOCAL twintrail.recording = off;
END {quote};
)",
                       fmt::arg("quote", quote), fmt::arg("lesserOwners", lesserOwnersQuery()),
                       fmt::arg("tables", tables), fmt::arg("drop", forEachFunction("DROP FUNCTION %s CASCADE")),
                       fmt::arg("revoke", forEachFunction("REVOKE ALL ON FUNCTION %s FROM PUBLIC")),
                       fmt::arg("functions", functions()), fmt::arg("user", quoteName(user)));
}

std::string ddlTriggerRemoval() {
    return fmt::format(R"(DO $remove$
DECLARE
    ours text;
BEGIN
SET LOCAL twintrail.recording = on;
{}FOREACH ours IN ARRAY '{{{}}}'::text[] LOOP
    EXECUTE 'DROP TABLE IF EXISTS twintrail.' || ours;
END LOOP;
END $remove$;)",
                       forEachFunction("DROP FUNCTION %s CASCADE"), tableNames);
}

} // namespace twintrail::postgres
