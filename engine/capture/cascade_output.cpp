#include "engine/capture/cascade_output.h"

#include "engine/trail/cascade_marks.h"

#include <algorithm>

namespace twintrail {
namespace {

void shapeStep(CascadeStep& step, const Shape& shape) {
    const auto renumber = [&](std::vector<std::size_t>& columns) {
        for (std::size_t& column : columns)
            column = shape.resultOf(column).value_or(CascadeStep::absent);
    };
    step.table = shape.table;
    renumber(step.columns);
    for (CascadeStep::Onward& onward : step.onward)
        renumber(onward.columns);
}

/// A value that the rules keep out of the table stays out of the trail.
std::string withoutAbsent(RowView values, const CascadeStep& step) {
    std::string kept;
    for (std::size_t number = 0; !values.empty(); ++number) {
        const Value value = takeValue(values);
        appendValue(kept, step.table && step.columns.at(number) != CascadeStep::absent ? value : Value::notSent());
    }
    return kept;
}

} // namespace

void addCascade(TrailOutput& output, const TableWatch& watch, const Cascade& cascade,
                const std::function<bool(const TableRef&)>& isCarried) {
    std::vector<CascadeStep> steps = *cascade.steps;
    for (CascadeStep& step : steps) {
        if (!step.table || !isCarried(step.table)) {
            step.table.reset();
            continue;
        }
        step.isFilledElsewhere =
            watch.loadOptionOf(step.table->name).value_or(LoadOption::Append) == LoadOption::Append;
        shapeStep(step, output.shapes().shapeOf(step.table));
    }
    if (std::ranges::all_of(steps, [](const CascadeStep& step) { return !step.table; }))
        return;
    for (const CascadeStep& step : steps)
        output.addShapedMark(marks::cascadeStep, step.table, marks::encodeStep(step));
    std::string content;
    appendSized(content, withoutAbsent(cascade.before, steps.front()));
    output.addShapedMark(marks::cascade, nullptr, content + withoutAbsent(cascade.after, steps.front()));
}

} // namespace twintrail
