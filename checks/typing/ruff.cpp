#include "checks/typing/ruff.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "checks/typing/probe_call.hpp"

namespace docent::checks::typing {

namespace {

using nlohmann::json;

Span span_of(const json& item) {
    const json& span = item.at("span");
    return {{span.at(0), span.at(1)}, {span.at(2), span.at(3)}};
}

}  // namespace

Result<std::map<std::string, std::vector<Lint>>> run_ruff(const std::vector<const ChangedFile*>& files,
                                                          const std::vector<std::string>& codes, int minor,
                                                          const Runtime& runtime) {
    json request{
        {"arguments",
         {fmt::format("--select={}", fmt::join(codes, ",")), fmt::format("--target-version=py3{}", minor)}}};
    for (const ChangedFile* file : files) request["files"][file->path] = file->head->text().str();
    const auto reply = call_probe("ruff", probe_job(runtime.pythons, runtime.pythons.own, "ruff_check"),
                                  request, runtime.stop);
    if (!reply) return std::unexpected(reply.error());

    std::map<std::string, std::vector<Lint>> lints;
    for (const json& item : *reply) {
        Lint& lint =
            lints[item.at("path")].emplace_back(Lint{.code = item.at("code"), .span = span_of(item)});
        for (const json& edit : item.at("fix")) lint.fix.push_back({span_of(edit), edit.at("text")});
    }
    return lints;
}

}  // namespace docent::checks::typing
