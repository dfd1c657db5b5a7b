#include "engine/connectors/mysql/common/connection.h"

namespace twintrail::mysql {
namespace {

MYSQL_BIND bindingOf(const Parameter& parameter) {
    MYSQL_BIND binding{};
    binding.buffer_type = parameter.wireType();
    binding.is_unsigned = parameter.type == Parameter::Type::Unsigned ? 1 : 0;
    const bool isNumber = binding.buffer_type == MYSQL_TYPE_LONGLONG || binding.buffer_type == MYSQL_TYPE_DOUBLE;
    const void* text = parameter.bytes.empty() ? "" : parameter.bytes.data();
    // The library only reads it.
    binding.buffer = const_cast<void*>(isNumber ? &parameter.bits : text);
    binding.buffer_length = parameter.bytes.size();
    return binding;
}

bool bindAndExecute(MYSQL_STMT* statement, const Parameters& parameters) {
    if (parameters.size() != mysql_stmt_param_count(statement))
        throw Error(ErrorKind::Database, "The SQL holds a ? that stands for no value.");
    std::vector<MYSQL_BIND> bindings;
    bindings.reserve(parameters.size());
    for (const Parameter& parameter : parameters)
        bindings.push_back(bindingOf(parameter));
    return (bindings.empty() || mysql_stmt_bind_param(statement, bindings.data()) == 0) &&
           mysql_stmt_execute(statement) == 0;
}

/// Takes the rows of a prepared statement as text, in buffers that grow to the longest value.
class TextBuffers {
public:
    explicit TextBuffers(std::size_t width)
        : texts_(width, std::string(roomForAnyNumber, '\0')), bindings_(width), lengths_(width), nulls_(width),
          values_(width) {
        for (std::size_t column = 0; column < width; ++column)
            point(column);
    }

    MYSQL_BIND* bindings() { return bindings_.data(); }

    /// After a fetch: fetches again what did not fit. False on failure.
    bool complete(MYSQL_STMT* statement) {
        bool grew = false;
        for (std::size_t column = 0; column < texts_.size(); ++column) {
            if (nulls_[column] == 0 && lengths_[column] > texts_[column].size()) {
                texts_[column].resize(lengths_[column]);
                point(column);
                grew = true;
                if (mysql_stmt_fetch_column(statement, &bindings_[column], static_cast<unsigned>(column), 0) != 0)
                    return false;
            }
            values_[column] = nulls_[column] != 0 ? nullptr : texts_[column].data();
        }
        return !grew || mysql_stmt_bind_result(statement, bindings()) == 0;
    }

    void handTo(const RawRowConsumer& consume) const { consume(values_, lengths_.data()); }

private:
    static constexpr std::size_t roomForAnyNumber = 400;

    void point(std::size_t column) {
        MYSQL_BIND& binding = bindings_[column];
        binding.buffer_type = MYSQL_TYPE_STRING;
        binding.buffer = texts_[column].data();
        binding.buffer_length = texts_[column].size();
        binding.length = &lengths_[column];
        binding.is_null = &nulls_[column];
    }

    std::vector<std::string> texts_;
    std::vector<MYSQL_BIND> bindings_;
    std::vector<unsigned long> lengths_;
    std::vector<my_bool> nulls_;
    std::vector<const char*> values_;
};

} // namespace

StatementHandle Connection::prepare(const std::string& sql) {
    throwIfCancelled();
    StatementHandle statement(mysql_stmt_init(get()), &mysql_stmt_close);
    if (!statement)
        fail();
    if (mysql_stmt_prepare(statement.get(), sql.data(), sql.size()) != 0)
        fail(mysql_stmt_errno(statement.get()), mysql_stmt_error(statement.get()));
    return statement;
}

Result Connection::query(const std::string& sql, const Parameters& parameters) {
    const StatementHandle handle = prepare(sql);
    MYSQL_STMT* statement = handle.get();
    // Only for a stored result does the library note the number of warnings.
    if (!bindAndExecute(statement, parameters) || mysql_stmt_store_result(statement) != 0)
        fail(mysql_stmt_errno(statement), mysql_stmt_error(statement));
    Result result;
    if (mysql_stmt_field_count(statement) != 0)
        fetchRows(statement, collectorFor(result));
    return result;
}

void Connection::execute(MYSQL_STMT* statement, const Parameters& parameters, const RawRowConsumer& consume) {
    throwIfCancelled();
    if (!bindAndExecute(statement, parameters))
        fail(mysql_stmt_errno(statement), mysql_stmt_error(statement));
    if (mysql_stmt_field_count(statement) != 0)
        fetchRows(statement, consume);
}

void Connection::fetchRows(MYSQL_STMT* statement, const RawRowConsumer& consume) {
    TextBuffers buffers(mysql_stmt_field_count(statement));
    int status = mysql_stmt_bind_result(statement, buffers.bindings()) == 0 ? mysql_stmt_fetch(statement) : 1;
    while ((status == 0 || status == MYSQL_DATA_TRUNCATED) && buffers.complete(statement)) {
        try {
            buffers.handTo(consume);
        } catch (...) {
            // Or closing the statement would read all the rest.
            hangUp();
            throw;
        }
        status = mysql_stmt_fetch(statement);
    }
    if (status != MYSQL_NO_DATA)
        fail(mysql_stmt_errno(statement), mysql_stmt_error(statement));
}

} // namespace twintrail::mysql
