#include "checks/engine/rule_set.hpp"

#include <algorithm>

#include "checks/model/preset.hpp"
#include "checks/rules/annotations/table.hpp"
#include "checks/rules/examples/table.hpp"
#include "checks/rules/typing/table.hpp"

namespace docent::checks {

const std::vector<rules::Rule>& all_rules() {
    static const std::vector<rules::Rule> kRules = [] {
        auto table = rules::example_rules();
        table.append_range(rules::annotation_rules());
        table.append_range(rules::typing_rules());
        return table;
    }();
    return kRules;
}

bool is_enabled(const rules::Rule& rule, const Settings& settings) {
    if (std::ranges::contains(settings.disable, rule.name)) return false;
    return rule.in_default_preset || values_of(settings.preset).strict ||
           std::ranges::contains(settings.enable, rule.name);
}

bool learns_from_runs(const rules::Rule& rule) {
    return rule.needs.contains(Need::ExampleRuns) || rule.needs.contains(Need::TestRuns);
}

bool depends_on_runs(const rules::Rule& rule) {
    static const std::vector<rules::Rule> kAboutExamples = rules::example_rules();
    return learns_from_runs(rule) && std::ranges::contains(kAboutExamples, rule.name, &rules::Rule::name);
}

}  // namespace docent::checks
