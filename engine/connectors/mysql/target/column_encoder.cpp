#include "engine/connectors/mysql/target/column_encoder.h"

#include "engine/connectors/mysql/common/catalogue.h"
#include "engine/connectors/mysql/common/types.h"
#include "engine/connectors/mysql/target/value_shapes.h"
#include "engine/connectors/mysql/values/number_text.h"
#include "engine/connectors/stored_form.h"
#include "engine/model/text.h"
#include "engine/rules/value_guard.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace twintrail::mysql {
namespace {

std::size_t capacityOf(const std::string& baseType) {
    return baseType == "tinytext" ? 0xff : baseType == "text" ? 0xffff : baseType == "mediumtext" ? 0xffffff : 0;
}

/// For the Asian character sets, an upper bound.
std::size_t storedLength(std::string_view text, const std::string& characterSet) {
    if (characterSet == "utf32")
        return characterCount(text) * 4;
    if (characterSet.starts_with("utf16") || characterSet == "ucs2")
        return 2 * (characterCount(text) + static_cast<std::size_t>(std::ranges::count_if(text, beginsFourBytes)));
    return characterSet.starts_with("latin") ? characterCount(text) : text.size();
}

} // namespace

void Binding::clear() {
    parameters.clear();
    texts.clear();
    errorValues = 0;
    seeksStoredForm = false;
}

ColumnEncoder::ColumnEncoder(const TableSchema& sourceTable, const Column& source, const Column& target,
                             const std::string& owner)
    : type_(target.type), form_(formOf(target.type)), sourceKind_(source.type.kind),
      fromMysql_(sourceTable.dbtype == fact::dbtype && source.ruleData.empty()),
      sameType_(fromMysql_ && source.type == target.type),
      mayRound_(!sameType_ && mayChangeSilently(source.ruleData.empty() ? source.type : ColumnType(), target.type)),
      paddingIsIdle_(fact::get(source.native, "baseType") == "bpchar"),
      replacesNull_(!target.nullable && (type_.kind == TypeKind::TimestampTz || target.generation != Generation::None)),
      arguments_(argumentsOf(type_)), labels_(labelsOf(type_)), mostBytes_(capacityOf(baseTypeOf(type_))),
      characterSet_(fact::get(target.native, fact::characterSet)),
      description_(fmt::format("Column {} ({}) of {}", target.name, type_.native, owner)),
      hasEmptyLabel_(emptyLabelOf(type_).has_value()) {
    if (canHoldStoredForm(source))
        storedForms_.emplace(source, target);
    if (baseTypeOf(type_) == "binary" && !arguments_.empty())
        fixedLength_ = arguments_.front();
}

ColumnEncoder::Form ColumnEncoder::formOf(const ColumnType& type) {
    static const std::map<std::string, Form> named{
        {"year", Form::Year}, {"bit", Form::Bits}, {"bigint", Form::Integer},  {"char", Form::Char},
        {"enum", Form::Enum}, {"set", Form::Set},  {"datetime", Form::Moment}, {"timestamp", Form::Moment}};
    static const std::map<TypeKind, Form> byKind{{TypeKind::Integer, Form::Integer}, {TypeKind::Decimal, Form::Decimal},
                                                 {TypeKind::Float, Form::Float},     {TypeKind::Json, Form::Json},
                                                 {TypeKind::Binary, Form::Bytes},    {TypeKind::Date, Form::Date},
                                                 {TypeKind::Time, Form::Time}};
    if (const auto form = named.find(baseTypeOf(type)); form != named.end())
        return form->second;
    return byKind.contains(type.kind) ? byKind.at(type.kind) : Form::Text;
}

void ColumnEncoder::append(Value value, Binding& binding) const {
    if (value.isNull() && replacesNull_)
        refuse("it is NULL, for which the server would make up a value");
    binding.parameters.push_back(value.isNull() ? Parameter() : encode(value, binding));
}

void ColumnEncoder::appendSought(Value value, Binding& binding) const {
    const unsigned stored = binding.errorValues;
    binding.parameters.push_back(value.isNull() || !value.isSent() ? Parameter() : encode(value, binding));
    binding.errorValues = stored;
    binding.seeksStoredForm = binding.seeksStoredForm || isStoredForm(value);
}

void ColumnEncoder::refuseStoredForm(Value value) const {
    if (value.tag == ValueTag::Blob && storedForms_)
        throw storedFormError(storedForms_->first, description_, value.bytes);
}

/// The server stores bytes as they are, whatever the column's character set.
Parameter ColumnEncoder::storedForm(Value value, Binding& binding) const {
    if (storedForms_ && !takesStoredForm(storedForms_->first, storedForms_->second, value.bytes))
        refuseStoredForm(value);
    if (isLabelNumber(value.bytes)) {
        binding.errorValues += form_ == Form::Enum ? 1U : 0U;
        return Parameter::natural(integer(value.bytes).bits);
    }
    if (hasEmptyLabel_)
        return labelNumber(value.bytes);
    // How many characters the bytes are, only the server knows; it would cut spaces without a word.
    const std::size_t room = type_.size ? static_cast<std::size_t>(*type_.size) : mostBytes_;
    if (value.bytes.ends_with(' ') && !sameType_ && (form_ == Form::Char || (room > 0 && value.bytes.size() > room)))
        refuse("it could lose its last spaces");
    return Parameter::blob(value.bytes);
}

Parameter ColumnEncoder::encode(Value value, Binding& binding) const {
    if (isStoredForm(value))
        return storedForm(value, binding);
    if (form_ == Form::Bytes)
        return bytes(value);
    if (value.tag == ValueTag::Blob) {
        if (sourceKind_ != TypeKind::Binary || type_.kind != TypeKind::Text)
            refuse("it is binary data");
        appendHex(binding.texts.emplace_back("\\x"), value.bytes);
        value = Value::text(binding.texts.back());
    }
    if (sourceKind_ == TypeKind::Boolean && form_ <= Form::Float)
        value.bytes = truthAsNumber(value.bytes);
    if (form_ == Form::Char && paddingIsIdle_)
        value.bytes = value.bytes.substr(0, value.bytes.find_last_not_of(' ') + 1);
    if (const std::string_view change = mayRound_ ? silentChange(value, type_) : ""; !change.empty())
        refuse("it " + std::string(change));
    switch (form_) {
    case Form::Integer:
    case Form::Year:
    case Form::Bits:
        return integer(value.bytes);
    case Form::Decimal:
        if (!isPlainNumber(value.bytes))
            refuse("it is not a finite number");
        // As a decimal, one beyond the server's 65 digits would be clamped before the column sees it.
        return value.bytes.find_first_of("eE") != std::string_view::npos || digitCount(value.bytes) > 65
                   ? Parameter::text(value.bytes)
                   : Parameter::decimal(value.bytes);
    case Form::Float:
        return real(value.bytes);
    case Form::Date:
    case Form::Time:
    case Form::Moment:
        return moment(value.bytes);
    default:
        return text(value.bytes, binding);
    }
}

Parameter ColumnEncoder::integer(std::string_view text) const {
    constexpr std::int64_t firstYear = 1901;
    text = withoutZeroFraction(text);
    if (const std::optional<std::int64_t> number = numberIn<std::int64_t>(text)) {
        if ((form_ == Form::Year && *number != 0 && *number < firstYear) || (form_ == Form::Bits && *number < 0))
            refuse("it is out of range");
        return Parameter::integer(*number);
    }
    const std::optional<std::uint64_t> large = numberIn<std::uint64_t>(text);
    if (!large)
        refuse("it is not a whole number of 64 bits");
    return Parameter::natural(*large);
}

Parameter ColumnEncoder::real(std::string_view text) const {
    // Read as a double and then narrowed, the text of a float can give its neighbour.
    const auto number = type_.size == 32 ? std::optional<double>(numberIn<float>(text)) : numberIn<double>(text);
    if (!number || !std::isfinite(*number))
        refuse("it is not a finite number in the column's range");
    if (arguments_.size() == 2 && !sameType_ &&
        !silentChange(Value::text(text), {.kind = TypeKind::Decimal, .scale = arguments_[1]}).empty())
        refuse("it would be rounded");
    return Parameter::real(*number);
}

Parameter ColumnEncoder::bytes(Value value) const {
    if (value.tag != ValueTag::Blob && value.tag != ValueTag::Text)
        refuse("it is a number, not bytes");
    if (fixedLength_ && value.bytes.size() < *fixedLength_)
        refuse("it would be padded with zeros");
    return Parameter::blob(value.bytes);
}

Parameter ColumnEncoder::text(std::string_view text, Binding& binding) const {
    if (!fromMysql_ && !isUtf8(text))
        refuse("it is not valid UTF-8");
    const bool endsInSpace = !text.empty() && trimmed(text.substr(text.size() - 1)).empty();
    if ((form_ == Form::Char && text.ends_with(' ')) ||
        (endsInSpace && mostBytes_ > 0 && storedLength(text, characterSet_) > mostBytes_))
        refuse("it would lose its last spaces");
    if (form_ == Form::Enum || form_ == Form::Set)
        checkLabels(text, binding);
    if (hasEmptyLabel_)
        return labelNumber(text);
    if (const std::string_view loss = form_ == Form::Json ? lossInBinaryJson(text) : ""; !loss.empty())
        refuse(loss);
    return Parameter::text(text);
}

/// Beside an empty label all values go as numbers: once MySQL has got one for a `?`, it reads a text there as one too.
Parameter ColumnEncoder::labelNumber(std::string_view text) const {
    const auto placeOf = [&](std::string_view label) {
        const auto found = std::ranges::find(labels_, label);
        if (found == labels_.end())
            refuse("it is none of the labels that the catalogue shows");
        return static_cast<std::uint64_t>(found - labels_.begin());
    };
    if (form_ == Form::Enum)
        return Parameter::natural(placeOf(text) + 1);
    std::uint64_t bits = 0;
    while (!text.empty()) {
        const std::string_view member = text.substr(0, text.find(','));
        bits |= std::uint64_t{1} << placeOf(member);
        text.remove_prefix(std::min(member.size() + 1, text.size()));
    }
    return Parameter::natural(bits);
}

/// The server would take another spelling for a label, and a number for the label in that place.
void ColumnEncoder::checkLabels(std::string_view text, Binding& binding) const {
    // The catalogue shows such a character as a question mark, so only the server can judge.
    if (std::ranges::any_of(text, beginsFourBytes))
        return;
    if (form_ == Form::Enum) {
        if (std::ranges::find(labels_, text) != labels_.end())
            return;
        if (!text.empty() || !fromMysql_ || (storedForms_ && emptyLabelOf(storedForms_->first.type)))
            refuse("it is none of the labels");
        ++binding.errorValues;
        return;
    }
    for (auto next = labels_.begin(); !text.empty(); ++next) {
        const std::string_view member = text.substr(0, text.find(','));
        next = std::find(next, labels_.end(), member);
        if (next == labels_.end())
            refuse("it is not a list of the labels in their order");
        text.remove_prefix(std::min(member.size() + 1, text.size()));
    }
}

Parameter ColumnEncoder::moment(std::string_view text) const {
    if (form_ == Form::Time) {
        if (!isDuration(text))
            refuse("it is not a time like 23:59:59");
        return Parameter::text(text);
    }
    const std::optional<std::string_view> local = withoutUtcMark(text);
    if (!local)
        refuse("it is not a date like 2030-01-31 23:59:59 in UTC and in the years 0 to 9999");
    return Parameter::text(form_ == Form::Date ? local->substr(0, 10) : *local);
}

void ColumnEncoder::refuse(std::string_view reason) const {
    throw Error(ErrorKind::ValueRefused, fmt::format("{} cannot hold a value exactly: {}.", description_, reason),
                "Give the target's column a type that holds the value, such as LONGTEXT or LONGBLOB, or convert the "
                "value with a DATA rule.");
}

} // namespace twintrail::mysql
