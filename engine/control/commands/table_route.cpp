#include "engine/control/commands/table_route.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail {
namespace {

using Owners = std::map<TableName, TableName>;

void claim(Owners& owners, const TableName& name, const TableName& source) {
    const TableName& owner = owners.try_emplace(name, source).first->second;
    if (owner != source)
        throw Error(ErrorKind::Refused,
                    fmt::format("Both {} and {} would get the name {}.", owner.text(), source.text(), name.text()),
                    "Give one of them another name with a map rule, or leave it out.");
}

TableRoute routeWith(const TableRef& source, const std::vector<MapRule>& captureMaps, const RuleSet& applyRules,
                     const Placer& place) {
    TableRoute route{.source = source, .inTrail = shapeForTrail(source, captureMaps)};
    if (route.inTrail.table)
        route.inTarget = shapeTable(route.inTrail.table, applyRules.maps);
    if (!route.arrives())
        return route;
    const TableSchema& shaped = *route.inTarget.table;
    route.place = place(shaped);
    route.isJournal = std::ranges::any_of(applyRules.journalTables.masks(),
                                          [&](const TableMask& mask) { return route.hasAnyName(mask); });
    if (!route.isJournal)
        requireIdentifiableRows(*route.inTrail.table, shaped);
    return route;
}

} // namespace

bool TableRoute::hasTargetName(const TableMask& mask) const {
    return arrives() && (mask.matches(place) || mask.matches(inTarget.table->name));
}

bool TableRoute::hasAnyName(const TableMask& mask) const {
    return hasTargetName(mask) || (arrives() && mask.matches(inTrail.table->name));
}

std::vector<TableRoute> routeTables(std::span<const TableRef> sources, const std::vector<MapRule>& captureMaps,
                                    const RuleSet& applyRules, const Target* target) {
    return routeTables(sources, captureMaps, applyRules, [target](const TableSchema& table) {
        return target ? target->place(table.name, table.inDefaultSchema) : table.name;
    });
}

std::vector<TableRoute> routeTables(std::span<const TableRef> sources, const std::vector<MapRule>& captureMaps,
                                    const RuleSet& applyRules, const Placer& place) {
    std::vector<TableRoute> routes;
    routes.reserve(sources.size());
    Owners trailNames;
    Owners places;
    for (const TableRef& source : sources) {
        const TableRoute& route = routes.emplace_back(routeWith(source, captureMaps, applyRules, place));
        if (route.inTrail.table)
            claim(trailNames, route.inTrail.table->name, source->name);
        if (route.arrives())
            claim(places, route.place, source->name);
    }
    return routes;
}

} // namespace twintrail
