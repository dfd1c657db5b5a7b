#include "engine/connectors/mysql/target/table_draft.h"

#include "engine/connectors/mysql/common/catalogue.h"
#include "engine/connectors/mysql/common/types.h"
#include "engine/connectors/mysql/target/sql_text.h"
#include "engine/connectors/mysql/target/type_mapping.h"
#include "engine/connectors/mysql/target/value_shapes.h"
#include "engine/model/text.h"
#include "engine/rules/sql_scan.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::mysql {
namespace {

constexpr const char* namesChangedColumn = "rules have changed the table, so it may name what is gone";

bool mayLackLabels(const Column& column) {
    const std::string set = fact::get(column.native, fact::characterSet);
    return column.type.native.find('?') != std::string::npos && set != "utf8mb3" && set != "latin1";
}

class Drafter {
public:
    Drafter(Session& session, const TableSchema& table, TableDraft& draft)
        : session_(session), table_(table), draft_(draft), isAlike_(table.dbtype == fact::dbtype),
          primary_(primaryKeyOf(table)) {}

    void run() {
        std::map<std::string, std::string> notes;
        columns_ = nearestColumns(session_, table_, notes);
        for (const auto& [column, note] : notes)
            draft_.tableWarnings.push_back(fmt::format("{}: column {} {}.", table_.name.text(), column, note));
        for (std::size_t number = 0; number < columns_.size(); ++number)
            draftColumn(columns_[number], table_.columns[number].type.kind);
        if (primary_)
            draftIndex(*primary_, true);
        for (const Index& index : table_.indexes) {
            if (!primary_ || index.columns != primary_->columns || !index.unique || (isAlike_ && !index.primary))
                draftIndex(index, false);
        }
        draftChecks();
        draftOptions();
    }

private:
    void leaveOut(Warnings& warnings, const std::string& part, std::string_view reason) const {
        warnings.push_back(fmt::format("{}: {} is left out: {}.", table_.name.text(), part, reason));
    }

    void draftColumn(const Column& column, TypeKind sourceKind) {
        ColumnDraft& draft = draft_.columns.emplace_back(ColumnDraft{column.name, typeOf(column)});
        const std::string part = "of column " + column.name;
        const bool isKey = primary_ && std::ranges::count(primary_->columns, column.name) > 0;
        const bool getsValues = column.sent || !column.ruleData.empty();
        draft.nullability = isKey || (!column.nullable && getsValues) ? " NOT NULL" : " NULL";
        if (mayLackLabels(column))
            draft_.tableWarnings.push_back(fmt::format(
                "{}: a label {} has a `?`, which the source also shows for an emoji or another character that its "
                "catalogue cannot hold. Rows with such a label are refused until you correct it in the target.",
                table_.name.text(), part));
        if (column.native.contains(fact::invisible))
            draft.remarks = " INVISIBLE";
        if (column.native.contains(fact::comment))
            draft.remarks += " COMMENT " + quoteLiteral(column.native.at(fact::comment));
        if (column.generation == Generation::None) {
            draft.preset = presetOf(column, sourceKind);
        } else if (column.generation != Generation::Computed) {
            if (canCount(column))
                draft.counter = " AUTO_INCREMENT";
            else
                leaveOut(draft_.tableWarnings, "the sequence " + part, "only a key's first column can count");
        } else if (isAlike_ && !table_.reshaped) {
            draft.formula = fmt::format(" GENERATED ALWAYS AS ({}) {}", column.expression,
                                        column.native.contains(fact::isVirtual) ? "VIRTUAL" : "STORED");
            if (session_.isMariaDb())
                draft.nullability.clear();
        } else if (column.ruleData.empty()) {
            leaveOut(draft_.tableWarnings, "the formula " + part,
                     column.sent ? "the column holds the source's values" : "the column stays NULL");
        }
    }

    static std::string typeOf(const Column& column) {
        if (column.ruleType.empty()) {
            const std::string srid = fact::get(column.native, fact::srid);
            return ' ' + column.type.native + collationClause(fact::get(column.native, fact::collation)) +
                   (srid.empty() ? "" : " /*!80003 SRID " + srid + " */");
        }
        requireOneExpression(column.ruleType);
        return ' ' + column.ruleType + '\n';
    }

    bool canCount(const Column& column) {
        const auto holdsIt = [&](const Index& index) { return std::ranges::count(index.columns, column.name) > 0; };
        if (isAlike_)
            return column.ruleType.empty() && std::ranges::any_of(table_.indexes, holdsIt);
        return column.type.kind == TypeKind::Integer && primary_ && primary_->columns.front() == column.name;
    }

    std::string presetOf(const Column& column, TypeKind sourceKind) {
        std::string value;
        const bool namesColumns =
            column.expression.starts_with('(') && column.expression.find('`') != std::string::npos;
        const bool isHexLiteral = !column.constantDefault && column.type.kind == TypeKind::Binary &&
                                  lowercase(column.expression).starts_with("x'") &&
                                  tokensOf(column.expression).size() == 2;
        if ((isAlike_ && !(table_.reshaped && namesColumns)) || isHexLiteral)
            value = column.expression;
        else if (column.constantDefault)
            value = literalOf(column, sourceKind);
        else if (!column.expression.empty() && !equalIgnoringCase(column.expression, "null"))
            leaveOut(draft_.tableWarnings, "the default of column " + column.name,
                     isAlike_ ? namesChangedColumn : column.expression + " is another database's SQL");
        // MySQL takes only an expression for a type that is stored apart.
        if (!value.empty() && !widthOf(column.type))
            value = '(' + value + ')';
        const std::string onUpdate = fact::get(column.native, fact::onUpdate);
        return (value.empty() ? "" : " DEFAULT " + value) + (onUpdate.empty() ? "" : " ON UPDATE " + onUpdate);
    }

    static std::string literalOf(const Column& column, TypeKind sourceKind) {
        const std::string& constant = *column.constantDefault;
        if (column.type.kind == TypeKind::Binary)
            return hexLiteral(constant);
        if (sourceKind == TypeKind::Boolean)
            return quoteLiteral(truthAsNumber(constant));
        return quoteLiteral(column.type.kind == TypeKind::Timestamp ? withoutUtcMark(constant).value_or(constant)
                                                                    : constant);
    }

    const Column& columnNamed(const std::string& name) const { return columns_.at(table_.findColumn(name).value()); }

    /// For each column of an index, the length of its beginning if the whole does not fit.
    std::vector<std::string> suffixesOf(const Index& index) const {
        std::vector<std::string> suffixes;
        if (const std::string own = fact::get(index.native, fact::suffixes); isAlike_ && !own.empty()) {
            for (std::size_t at = 0; at < own.size(); at = own.find(',', at) + 1)
                suffixes.push_back(own.substr(at, own.find(',', at) - at));
            suffixes.resize(index.columns.size());
            return suffixes;
        }
        const auto width = [&](const std::string& name) { return widthOf(columnNamed(name).type).value_or(1U << 20); };
        std::size_t total = 0;
        for (const std::string& name : index.columns)
            total += width(name);
        const std::size_t share = std::min<std::size_t>(longestIndexEntry / index.columns.size(), 1020);
        for (const std::string& name : index.columns)
            suffixes.push_back(total > longestIndexEntry && width(name) > share ? fmt::format("({})", share / 4) : "");
        return suffixes;
    }

    void draftIndex(const Index& index, bool isPrimary) {
        IndexDraft draft{.name = isPrimary ? "PRIMARY" : shortenedName(index.name),
                         .columns = index.columns,
                         .isUnique = index.unique && !index.deferrable};
        std::string parts = isAlike_ && !table_.reshaped ? fact::get(index.native, fact::parts) : "";
        if (index.columns.empty() && parts.empty()) {
            leaveOut(draft_.indexWarnings, "the index " + index.name,
                     isAlike_ ? namesChangedColumn : "it is not a plain index on whole columns");
            return;
        }
        draft.shape = parts;
        if (!index.columns.empty()) {
            const std::vector<std::string> suffixes = suffixesOf(index);
            for (std::size_t number = 0; number < suffixes.size(); ++number)
                parts += (number == 0 ? "" : ", ") + quoteName(index.columns[number]) + suffixes[number];
            draft.shape = joined(suffixes);
            // Unique beginnings would refuse rows that the source holds.
            draft.isUnique &=
                isPrimary || index.native.contains(fact::suffixes) || draft.shape.find('(') == std::string::npos;
        }
        if (index.unique && !draft.isUnique)
            leaveOut(draft_.indexWarnings, "the uniqueness of index " + index.name,
                     index.deferrable ? "the target cannot defer it" : "its columns are too long for an index");
        const std::string kind = draft.isUnique ? "UNIQUE" : isAlike_ ? fact::get(index.native, fact::kind) : "";
        draft.shape += kind;
        draft.sql = isPrimary ? fmt::format("PRIMARY KEY ({})", parts)
                              : fmt::format("{} KEY {} ({})", kind, quoteName(draft.name), parts);
        const auto counts = [&](const ColumnDraft& column) {
            return !column.counter.empty() && std::ranges::count(index.columns, column.name) > 0;
        };
        draft.isNeededAtOnce =
            isPrimary || (!primary_ && draft.isUnique) || std::ranges::any_of(draft_.columns, counts);
        draft_.indexes.push_back(std::move(draft));
    }

    void draftChecks() {
        const std::string_view prefix = fact::checkPrefix;
        for (const auto& [name, condition] : table_.native) {
            if (!name.starts_with(prefix))
                continue;
            const std::string check = name.substr(name.rfind(':', isAlike_ ? prefix.size() - 1 : name.size()) + 1);
            const auto column = std::ranges::find(draft_.columns, check, &ColumnDraft::name);
            if (!isAlike_ || table_.reshaped)
                leaveOut(draft_.tableWarnings, "the check " + check,
                         isAlike_ ? namesChangedColumn : "it is another database's SQL");
            else if (column != draft_.columns.end() && mentionsName(condition, check))
                column->check = " CHECK (" + condition + ')'; // As MariaDB names a column's own.
            else
                draft_.checks[check] = condition;
        }
    }

    void draftOptions() {
        const NativeFacts facts = isAlike_ ? table_.native : NativeFacts();
        draft_.options = "DEFAULT" + collationClause(nearestCollation(session_, fact::get(facts, fact::collation))) +
                         " COMMENT " + quoteLiteral(fact::get(facts, fact::comment));
        if (facts.contains(fact::rowFormat))
            draft_.options += " ROW_FORMAT = " + facts.at(fact::rowFormat);
        if (facts.contains(fact::engine) && facts.at(fact::engine) != "InnoDB")
            leaveOut(draft_.tableWarnings, "the engine " + facts.at(fact::engine), "the table is made with InnoDB");
        if (facts.contains(fact::versioned))
            leaveOut(draft_.tableWarnings, "system versioning", "its history would show the times of the apply");
        if (facts.contains(fact::partitioning) && table_.reshaped)
            leaveOut(draft_.tableWarnings, "partitioning", namesChangedColumn);
        else
            draft_.partitioning = fact::get(facts, fact::partitioning);
    }

    Session& session_;
    const TableSchema& table_;
    TableDraft& draft_;
    bool isAlike_;
    std::optional<Index> primary_;
    std::vector<Column> columns_;
};

} // namespace

std::string ColumnDraft::definition() const {
    return type + formula + nullability + preset + counter + remarks + check;
}

TableDraft::TableDraft(Session& session, const TableSchema& table) {
    Drafter(session, table, *this).run();
}

std::string checkClause(const std::string& name, const std::string& condition) {
    // MySQL wants each name once in a schema, so those that a server made up are left to this one.
    const bool isMadeUp = name.starts_with("CONSTRAINT_") || name.find("_chk_") != std::string::npos;
    return (isMadeUp ? "" : "CONSTRAINT " + quoteName(name) + ' ') + "CHECK (" + condition + ')';
}

std::string shortenedName(const std::string& name) {
    constexpr std::size_t longestName = 64;
    return std::string(firstCharacters(name, longestName));
}

} // namespace twintrail::mysql
