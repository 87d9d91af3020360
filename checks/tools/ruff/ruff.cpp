#include "checks/tools/ruff/ruff.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "checks/tools/type_checker/type_checker.hpp"

namespace docent::checks::tools {

using nlohmann::json;

Result<std::map<std::string, std::vector<Lint>>> run_ruff(const std::vector<const ChangedFile*>& files,
                                                          const std::set<Lint::Kind>& kinds, int minor,
                                                          const Runtime& runtime) {
    using enum Lint::Kind;
    std::map<std::string, Lint::Kind> codes{{"UP006", LegacyForm},     {"UP007", LegacyForm},
                                            {"UP045", LegacyForm},     {"UP035", LegacyImport},
                                            {"TC001", TypeOnlyImport}, {"TC002", TypeOnlyImport},
                                            {"TC003", TypeOnlyImport}, {"FA102", NewerAnnotation},
                                            {"F821", EarlyName},       {"TC004", GuardedName}};
    std::erase_if(codes, [&](const auto& code) { return !kinds.contains(code.second); });
    json request{{"arguments",
                  {fmt::format("--select={}", fmt::join(codes | std::views::keys, ",")),
                   fmt::format("--target-version=py3{}", minor)}}};
    for (const ChangedFile* file : files) request["files"][file->path] = file->head->text().str();
    const auto reply = call_probe("ruff", probe_job(runtime.pythons, runtime.pythons.own, "tools.ruff.check"),
                                  request, runtime.stop);
    if (!reply) return std::unexpected(reply.error());

    // ruff reports syntax errors unasked.
    if (kinds.contains(NewerGrammar)) codes.emplace("newer-syntax", NewerGrammar);
    std::map<std::string, std::vector<Lint>> lints;
    for (const json& item : *reply) {
        const auto code = codes.find(item.at("code"));
        if (code == codes.end()) continue;
        Lint& lint = lints[item.at("path")].emplace_back(code->second, read_span(item.at("span")));
        for (const json& edit : item.at("fix"))
            lint.fix.push_back({read_span(edit.at("span")), edit.at("text")});
    }
    return lints;
}

}  // namespace docent::checks::tools
