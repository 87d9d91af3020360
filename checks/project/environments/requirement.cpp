#include "checks/project/environments/requirement.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "checks/model/digest.hpp"
#include "checks/model/json_text.hpp"
#include "checks/python/interpreter/installation.hpp"

namespace docent::checks::environments {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Requirement, name, extras, versions, minors, met)

std::string Requirement::text() const {
    const std::string bracket = extras.empty() ? "" : fmt::format("[{}]", fmt::join(extras, ","));
    return fmt::format("{}{}{}", name, bracket, fmt::join(versions, ","));
}

std::vector<int> RequirementReader::minors() const {
    return {std::from_range, std::views::iota(kOldestMinor, pythons_.own.minor + 1) | std::views::reverse};
}

Result<std::vector<std::optional<Requirement>>> RequirementReader::read(const Texts& texts,
                                                                        const Versions& installed) const {
    std::vector<std::optional<Requirement>> all;
    if (texts.empty()) return all;
    sandbox::Job job = probe_job(pythons_, pythons_.own, "requirements");
    job.input = json_text(nlohmann::json{{"texts", texts}, {"minors", minors()}, {"installed", installed}});
    const std::string key = digest({pythons_.tools_fingerprint, job.input});
    auto answer = cache_.get("requirements", key);
    if (!answer) {
        const auto ran = sandbox::run(job, stop_);
        if (!ran) return std::unexpected(ran.error());
        if (!ran->succeeded())
            return fail(Failure::Kind::Ours, "source.parser_failed", {{"detail", ran->err.substr(0, 500)}});
        answer = ran->out;
        cache_.put("requirements", key, *answer);
    }
    for (const nlohmann::json& each : nlohmann::json::parse(*answer))
        all.push_back(each.is_null() ? std::nullopt : std::optional(each.get<Requirement>()));
    return all;
}

}  // namespace docent::checks::environments
