#include "engine/capture/trail_shapes.h"

#include <fmt/core.h>

namespace twintrail {

const Shape& TrailShapes::shapeOf(const TableRef& source) {
    constexpr std::size_t mostEntries = 20000;
    if (const auto found = entries_.find(source.get()); found != entries_.end())
        return found->second.shape;
    if (entries_.size() > mostEntries)
        entries_.clear();
    return entries_.emplace(source.get(), Entry{source, shapeForTrail(source, rules_)}).first->second.shape;
}

RowChange TrailShapes::changeOf(const TableRef& source, const RowChange& change) {
    if (rules_.empty() || !shapeOf(source).table->reshaped)
        return change;
    const Shape& shape = shapeOf(source);
    shapeRow(shape, change.before, scratch_, before_);
    shapeRow(shape, change.after, scratch_, after_);
    return {change.operation, before_, after_};
}

SchemaChange TrailShapes::changeOf(const SchemaChange& change) const {
    const Shape before =
        change.before ? shapeForTrail(change.before, rulesForEarlierForm(change.before, rules_)) : Shape();
    const Shape after = change.after ? shapeForTrail(change.after, rules_) : Shape();
    for (std::size_t column = 0; before.table && column < change.origins.size(); ++column) {
        const std::optional<std::size_t> origin = change.origins[column];
        if (origin && !before.resultOf(origin) && after.resultOf(column)) {
            const std::string table = change.after->name.text();
            const std::string& name = change.after->columns[column].name;
            throw Error(
                ErrorKind::Refused,
                fmt::format("After {}, the rules no longer leave out the column \"{}\".", displaySchemaChange(change),
                            name),
                fmt::format(
                    "To keep it out of the trail, add a rule such as map=N,rule=({0}.{1}:{0}.NULL). To carry it, "
                    "remove the rule for its old name. Then run the capture.",
                    table, name));
        }
    }
    return shapeChange(change, before, after);
}

} // namespace twintrail
