#include "checks/rules/examples/capabilities.hpp"

#include <algorithm>

namespace docent::checks::rules {

std::span<const KnownCapability> known_capabilities() {
    static const std::array<KnownCapability, 5> known = {{
        {"DISTRIBUTED", R"((?i)distributed|multi(?:ple)?[- ]?(?:card|gpu|node|device)s?|分布式|多卡)",
         R"(\b(?:init_parallel_env|init_process_group|fleet\.init)\()"},
        {"GPU", R"((?i)(?:^|[^a-z])(?:gpus?|cuda|cudnn|graphics card)(?:$|[^a-z])|显卡)",
         R"(\bCUDA(?:Pinned)?Place\(|\.cuda\(\)|(?:set_device\(|device=)['"](?:gpu|cuda))"},
        {"XPU", R"((?i)(?:^|[^a-z])xpu)", R"(\bXPUPlace\(|set_device\(['"]xpu)"},
        {"IPU", R"((?i)(?:^|[^a-z])ipu(?:$|[^a-z]))", R"(\bIPUPlace\()"},
        {"CUSTOM_DEVICE", R"((?i)custom[ _]?device)", R"(\bCustomPlace\()"},
    }};
    return known;
}

Capabilities required_by_siblings(const Example& example) {
    static const RE2 variable(R"(env:\s*(\w+))");
    std::map<std::string, int> counts;
    for (const examples::Block& other : example.facts.catalogue.blocks) {
        if (other.path != example.block.path) continue;
        for (const examples::Directive& directive : other.directives) {
            std::string_view rest =
                directive.name == "REQUIRES" && directive.argument ? *directive.argument : std::string_view();
            for (std::string name; RE2::FindAndConsume(&rest, variable, &name);) ++counts[name];
        }
    }
    Capabilities names(std::from_range, std::views::keys(counts));
    std::ranges::stable_sort(names, std::greater(), [&](const std::string& name) { return counts.at(name); });
    return names;
}

Capabilities mentioned_in(std::string_view words, const Example& example) {
    Capabilities names;
    for (const KnownCapability& known : known_capabilities()) {
        if (RE2::PartialMatch(words, known.in_words)) names.push_back(known.name);
    }
    if (!names.empty()) return names;
    for (const std::string& name : required_by_siblings(example)) {
        if (RE2::PartialMatch(words, RE2("(?i)\\b" + name + "s?\\b"))) names.push_back(name);
    }
    return names;
}

}  // namespace docent::checks::rules
