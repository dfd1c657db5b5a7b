#include "tests/warehouses/manners.h"

#include "engine/connectors/redshift/redshift_link.h"
#include "engine/connectors/snowflake/login.h"

#include <map>

namespace twintrail::test {
namespace {

/// Keys stay in the catalogue and are not enforced, a backslash escapes, and joins are by hash.
constexpr const char* anyWarehouse = R"(
    CREATE SCHEMA stand_in;
    CREATE FUNCTION stand_in.relax_keys() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN
        UPDATE pg_index SET indisunique = false WHERE indisunique AND indexrelid IN (
            SELECT conindid FROM pg_constraint WHERE conindid > 16383); END $$;
    CREATE EVENT TRIGGER relax_keys ON ddl_command_end EXECUTE FUNCTION stand_in.relax_keys();
    CREATE FUNCTION stand_in.parse_json(text) RETURNS jsonb LANGUAGE sql AS 'SELECT $1::jsonb';
    CREATE FUNCTION stand_in.print_json(jsonb) RETURNS text LANGUAGE sql AS $$ SELECT replace($1::text, ': ', ':') $$;
    CREATE PROCEDURE stand_in.pin(setting text) LANGUAGE plpgsql AS $$ BEGIN
        EXECUTE format('ALTER DATABASE %I SET %s', current_database(), setting); END $$;
    CALL stand_in.pin('enable_nestloop = off');
    CALL stand_in.pin('jit = off');
    CALL stand_in.pin('standard_conforming_strings = off');
    CALL stand_in.pin('escape_string_warning = off');)";

constexpr const char* redshiftObjects = R"(
    CALL stand_in.pin('search_path = public, stand_in');
    CALL stand_in.pin('default_transaction_isolation = ''repeatable read''');
    CREATE FUNCTION stand_in.from_hex(varchar) RETURNS bytea LANGUAGE sql AS $$
        SELECT decode(CASE WHEN length($1) > 65535 THEN 'too long for a VARCHAR' ELSE $1 END, 'hex') $$;
    CREATE FUNCTION stand_in.type_name(oid, integer) RETURNS text LANGUAGE sql AS $$
        SELECT CASE format_type($1, $2) WHEN 'bytea' THEN 'binary varying(1024000)' WHEN 'jsonb' THEN 'super'
               WHEN 'text' THEN 'character varying(256)' ELSE format_type($1, $2) END $$;)";

constexpr const char* snowflakeObjects = R"(
    CREATE SCHEMA "PUBLIC";
    CALL stand_in.pin('search_path = "PUBLIC", stand_in');
    SET search_path = stand_in;
    CREATE TABLE context AS SELECT 'LOADER'::text AS warehouse, 1 AS retention;
    CREATE FUNCTION current_warehouse() RETURNS text LANGUAGE sql AS 'SELECT warehouse FROM stand_in.context';
    CREATE FUNCTION current_version() RETURNS text LANGUAGE sql AS $$ SELECT '9.0.0' $$;
    CREATE FUNCTION current_session() RETURNS text LANGUAGE sql AS 'SELECT pg_backend_pid()::text';
    CREATE FUNCTION current_transaction() RETURNS text LANGUAGE sql AS 'SELECT txid_current_if_assigned()::text';
    CREATE FUNCTION last_query_id() RETURNS text LANGUAGE sql AS 'SELECT gen_random_uuid()::text';
    CREATE FUNCTION to_varchar(anyelement) RETURNS text LANGUAGE sql AS 'SELECT $1::text';
    CREATE FUNCTION to_binary(text, text) RETURNS bytea LANGUAGE sql AS 'SELECT decode($1, lower($2))';
    CREATE FUNCTION sha2(text) RETURNS text LANGUAGE sql AS 'SELECT md5($1)';
    CREATE FUNCTION convert_timezone(text, timestamptz) RETURNS timestamp LANGUAGE sql AS 'SELECT timezone($1, $2)';
    CREATE VIEW enabled_roles AS SELECT current_user::text AS role_name;
    CREATE TABLE object_privileges AS SELECT 'SCHEMA'::text AS object_type, 'PUBLIC'::text AS object_name,
        'CREATE TABLE'::text AS privilege_type, current_user::text AS grantee;
    CREATE VIEW query_history AS SELECT pid::text AS query_id, application_name AS query_tag, pid AS session_id,
        CASE state WHEN 'active' THEN 'RUNNING' ELSE 'SUCCESS' END AS execution_status FROM pg_stat_activity;
    CREATE FUNCTION describe_table(regclass) RETURNS TABLE (name text, type text, kind text, "null?" text, preset text)
    LANGUAGE sql AS $$
        SELECT attname::text, CASE atttypid::regtype::text
                WHEN 'numeric' THEN replace(format_type(atttypid, atttypmod), 'numeric', 'NUMBER')
                WHEN 'character varying' THEN 'VARCHAR(' || coalesce(nullif(atttypmod, -1) - 4, 16777216) || ')'
                WHEN 'double precision' THEN 'FLOAT' WHEN 'bytea' THEN 'BINARY(8388608)' WHEN 'jsonb' THEN 'VARIANT'
                WHEN 'time without time zone' THEN 'TIME(9)' WHEN 'timestamp without time zone' THEN 'TIMESTAMP_NTZ(9)'
                WHEN 'timestamp with time zone' THEN 'TIMESTAMP_TZ(9)' ELSE upper(atttypid::regtype::text) END
            || CASE WHEN attcollation IN (0, 100) THEN '' ELSE ' COLLATE ''en-ci''' END,
            CASE attgenerated WHEN '' THEN 'COLUMN' ELSE 'VIRTUAL' END, CASE WHEN attnotnull THEN 'N' ELSE 'Y' END,
            regexp_replace(pg_get_expr(adbin, adrelid), '::[a-z ]+$', '')
        FROM pg_attribute LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
        WHERE attrelid = $1 AND attnum > 0 AND NOT attisdropped ORDER BY attnum $$;
    CREATE VIEW shown_keys AS SELECT conname::text AS constraint_name, attname::text AS column_name, key_sequence
        FROM current_setting('stand_in.shown') shown, pg_constraint, pg_attribute,
            unnest(conkey) WITH ORDINALITY k(number, key_sequence)
        WHERE conrelid = substr(shown, 2)::regclass AND contype = lower(left(shown, 1)) AND attrelid = conrelid
            AND attnum = number;
    DO $$ BEGIN IF EXISTS (SELECT FROM pg_collation WHERE collprovider = 'i') THEN
        CREATE COLLATION ci (provider = icu, locale = 'en-u-ks-level2', deterministic = false); END IF; END $$;
    RESET search_path;)";

/// PostgreSQL checks a key while it builds it. No test may owe its result to that.
void refuseEnforcement(const sql::LinkError& error) {
    if (error.diagnostic().state == "23505")
        throw Error(ErrorKind::Internal, std::string("A warehouse would have taken this: ") + error.what());
}

sql::LinkError asSnowflakeError(const sql::LinkError& error) {
    static const std::map<std::string, sql::Diagnostic> counterparts{
        {"42P01", {"42S02", 2003}}, {"42703", {"42000", 904}}, {"23502", {"22000", 100072}}, {"57014", {"57014", 604}}};
    refuseEnforcement(error);
    const auto found = counterparts.find(error.diagnostic().state);
    if (found == counterparts.end())
        return error;
    return {snowflake::kindOf(found->second).value_or(sql::kindOfState(found->second.state)), error.what(),
            found->second};
}

} // namespace

WarehouseManner redshiftManner() {
    return {
        {.rewrites = {{"^SET (enable_case_sensitive_identifier|json_parse_dedup_attributes) .*", ""},
                      {"^(SET statement_timeout TO) 30000$", R"(\1 3000)"},
                      {"^(SAVEPOINT|TRUNCATE|CREATE (UNIQUE )?INDEX)|^ALTER TABLE .* ALTER COLUMN", "NOT IN REDSHIFT"},
                      {R"(\bvarbyte\(\d+\))", "bytea"},
                      {R"(\bsuper\b)", "jsonb"},
                      {R"(\bformat_type\()", "type_name("},
                      {R"(\bJSON_PARSE\()", "parse_json("},
                      {R"(\bJSON_SERIALIZE\()", "print_json("},
                      {R"(\bversion\(\))", "'PostgreSQL 8.0.2 on i686-pc-linux-gnu, Redshift 1.0.1'"}},
         .translate =
             [](const sql::LinkError& error) {
                 refuseEnforcement(error);
                 return error;
             },
         .connect = &redshift::dial},
        QString(anyWarehouse) + redshiftObjects};
}

WarehouseManner snowflakeManner() {
    return {{.rewrites = {{"^ALTER SESSION SET QUERY_TAG", "SET application_name"},
                          {"^ALTER SESSION .*", ""},
                          {"^(SAVEPOINT|CREATE (UNIQUE )?INDEX)|^ALTER TABLE .* SET DEFAULT", "NOT IN SNOWFLAKE"},
                          {"^DESCRIBE TABLE (.*)", R"(SELECT * FROM describe_table($$\1$$))"},
                          {R"(^SHOW (\w)\w+ KEYS IN TABLE (.*))",
                           R"(SELECT set_config('stand_in.shown', $$\1\2$$, false))"},
                          {R"(TABLE\(RESULT_SCAN\(LAST_QUERY_ID\(\)\)\))", "shown_keys"},
                          {R"(TABLE\(INFORMATION_SCHEMA.QUERY_HISTORY_BY_USER\(.*?\)\))", "query_history"},
                          {R"(SYSTEM\$CANCEL_QUERY\('(\d+)'\))", R"(pg_cancel_backend(\1))"},
                          {"INFORMATION_SCHEMA.(OBJECT_PRIVILEGES|ENABLED_ROLES)", R"(\1)"},
                          {"RETENTION_TIME", "(SELECT retention FROM stand_in.context)"},
                          {R"(CURRENT_ROLE\(\))", "current_user"},
                          {R"( AT\(STATEMENT => '.*?'\))", ""},
                          {R"(RENAME TO "[^"]*"\.)", "RENAME TO "},
                          {R"(\bNUMBER\()", "numeric("},
                          {R"(\bINTEGER\b)", "numeric(38,0)"},
                          {R"(\bVARCHAR\(16777216\))", "varchar"},
                          {R"(\bBINARY\(\d+\))", "bytea"},
                          {R"(\bTIMESTAMP_NTZ\(9\))", "timestamp"},
                          {R"(\bTIMESTAMP_TZ\(9\))", "timestamptz"},
                          {R"(\bTIME\(9\))", "time"},
                          {R"(\bVARIANT\b)", "jsonb"},
                          {R"(\bTO_JSON\()", "print_json("},
                          {"COLLATE 'en-ci'", "COLLATE ci"},
                          {R"(\.FF9')", R"(.US"000"')"}},
             .committing = "^(CREATE|ALTER|DROP) ",
             .outlivesFailure = true,
             .translate = &asSnowflakeError},
            QString(anyWarehouse) + snowflakeObjects};
}

} // namespace twintrail::test
