#include "engine/control/supervisor/loops.h"

#include "engine/control/parameters/settings.h"
#include "engine/control/supervisor/supervisor.h"

#include <algorithm>

namespace twintrail {
namespace {

bool writesInto(const Process& apply, const Process& capture) {
    return apply.key().role == Role::Apply && capture.key().role == Role::Capture &&
           sharesDatabase(capture.values(), apply.values());
}

} // namespace

Loops::Loops(const Supervisor& supervisor, const Process& capture)
    : supervisor_(supervisor), capture_(capture), skip_(parseSkipApply(capture.values().text("skipapply"))) {}

WriteRule Loops::ruleFor(std::string_view apply) const {
    if (skip_.kind == SkipApply::Kind::All)
        return WriteRule::Skip;
    for (const auto& process : supervisor_.all()) {
        if (process->key().role == Role::Apply && process->record().instance == apply)
            return ruleFor(*process);
    }
    return skip_.kind == SkipApply::Kind::Auto ? WriteRule::PassOn : WriteRule::AsApplication;
}

WriteRule Loops::ruleFor(const Process& writer) const {
    if (skip_.kind == SkipApply::Kind::Listed)
        return skip_.ids.contains(writer.key().id) ? WriteRule::Skip : WriteRule::AsApplication;
    if (allLeadBack(writer, nullptr))
        return WriteRule::Skip;
    return anyLeadsBack(writer) ? WriteRule::PassOnInLoop : WriteRule::PassOn;
}

bool Loops::mustBeToldApart() const {
    if (skip_.kind != SkipApply::Kind::Auto)
        return skip_.kind == SkipApply::Kind::All || !skip_.ids.empty();
    return std::ranges::any_of(writersOfSource(), [this](const auto& writer) { return anyLeadsBack(*writer); });
}

bool Loops::leftOutWritesFor(const Process& newcomer) const {
    return skip_.kind == SkipApply::Kind::Auto && std::ranges::any_of(writersOfSource(), [&](const auto& writer) {
               return allLeadBack(*writer, &newcomer) && !mirrors(newcomer, *writer);
           });
}

bool Loops::needsSignature(const Supervisor& supervisor, const Process& apply, const TableName& table) {
    return std::ranges::any_of(supervisor.all(), [&](const auto& capture) {
        if (!writesInto(apply, *capture))
            return false;
        const Values values = capture->values();
        const WriteRule rule = Loops(supervisor, *capture).ruleFor(apply.record().instance);
        return (rule == WriteRule::Skip || rule == WriteRule::PassOnInLoop) &&
               TableSelection{values.masks("dmlinclude"), values.masks("dmlexclude")}.matches(table);
    });
}

bool Loops::allLeadBack(const Process& writer, const Process* ignored) const {
    Supervisor::Processes applies = supervisor_.appliesOf(capture_);
    std::erase_if(applies, [&](const auto& apply) { return apply.get() == ignored; });
    return !applies.empty() && std::ranges::all_of(applies, [&](const auto& apply) { return mirrors(*apply, writer); });
}

bool Loops::mirrors(const Process& apply, const Process& writer) const {
    return writesInto(apply, writer.capture()) &&
           std::ranges::none_of(std::array{&writer.capture(), &writer, &capture_, &apply},
                                [](const Process* process) { return process->values().has("map"); });
}

bool Loops::anyLeadsBack(const Process& writer) const {
    const Supervisor::Processes all = supervisor_.all();
    std::vector<const Process*> reached{&capture_};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const auto& apply : supervisor_.appliesOf(*reached[next])) {
            // A copy within one database goes to other tables.
            if (writesInto(*apply, apply->capture()))
                continue;
            if (writesInto(*apply, writer.capture()))
                return true;
            for (const auto& capture : all) {
                if (writesInto(*apply, *capture) && std::ranges::count(reached, capture.get()) == 0)
                    reached.push_back(capture.get());
            }
        }
    }
    return false;
}

Supervisor::Processes Loops::writersOfSource() const {
    Supervisor::Processes writers = supervisor_.all();
    std::erase_if(writers, [this](const auto& process) { return !writesInto(*process, capture_); });
    return writers;
}

} // namespace twintrail
