#include "checks/typing/batches.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "checks/model/digest.hpp"

namespace docent::checks::typing {

namespace {

struct Batch {
    std::vector<std::string> roots;
    bool behind_stubs = false;
    std::map<std::string_view, const Unit*> units;  // by module
};

}  // namespace

nlohmann::json batches_of(const std::vector<Unit>& units, const std::vector<std::string>& import_roots) {
    std::vector<Batch> batches;
    for (const Unit& unit : units) {
        std::vector<std::string> roots = import_roots;
        if (!std::ranges::contains(roots, unit.name.root)) roots.insert(roots.begin(), unit.name.root);
        auto batch = std::ranges::find_if(batches, [&](const Batch& each) {
            return each.roots == roots && each.behind_stubs == unit.behind_stub &&
                   !each.units.contains(unit.name.dotted);
        });
        if (batch == batches.end()) batch = batches.insert(batch, {std::move(roots), unit.behind_stub});
        batch->units.emplace(unit.name.dotted, &unit);
    }
    auto list = nlohmann::json::array();
    for (const Batch& batch : batches) {
        list.push_back({{"roots", batch.roots}});
        for (const auto& [module, unit] : batch.units) {
            list.back()["units"].push_back({{"path", unit->path},
                                            {"module", module},
                                            {"text", unit->text},
                                            {"example", unit->example},
                                            {"behind_stub", unit->behind_stub}});
        }
    }
    return list;
}

std::string digest_of(const std::vector<Unit>& units) {
    std::vector<std::string_view> parts;
    for (const Unit& unit : units)
        parts.insert(parts.end(), {unit.path, unit.name.root, unit.name.dotted, unit.text});
    return digest(parts);
}

}  // namespace docent::checks::typing
