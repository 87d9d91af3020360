#include "checks/tools/type_checker/type_checker.hpp"

#include <absl/strings/ascii.h>
#include <nlohmann/json.hpp>

#include "checks/model/digest.hpp"
#include "checks/model/json_text.hpp"

namespace docent::checks::tools {

std::string digest_of(const std::vector<Unit>& units) {
    std::vector<std::string_view> parts;
    for (const Unit& unit : units)
        parts.insert(parts.end(), {unit.path, unit.name.root, unit.name.dotted, unit.text});
    return digest(parts);
}

Result<nlohmann::json> call_probe(const std::string& tool, sandbox::Job job, const nlohmann::json& request,
                                  const std::stop_token& stop) {
    using End = sandbox::Outcome::End;
    job.input = json_text(request);
    const auto outcome = sandbox::run(job, stop);
    if (!outcome) return std::unexpected(outcome.error());
    if (outcome->end == End::TimedOut) {
        const auto seconds = std::chrono::ceil<std::chrono::seconds>(job.limits.time).count();
        return fail(Failure::Kind::Ours, "typing.timed_out",
                    {{"tool", tool}, {"seconds", std::to_string(seconds)}});
    }
    if (outcome->end == End::OutOfMemory) {
        return fail(Failure::Kind::Ours, "typing.out_of_memory", {{"tool", tool}});
    }
    auto reply = nlohmann::json::parse(outcome->out, nullptr, false);
    if (outcome->succeeded() && !reply.is_discarded()) return reply;
    const std::string ending = outcome->end == End::Signalled
                                   ? fmt::format("signal {}", outcome->signal)
                                   : fmt::format("exit status {}", outcome->exit_code);
    return std::unexpected(
        Failure{.message = crash_message(tool, outcome->err.empty() ? ending : outcome->err)});
}

Message crash_message(const std::string& tool, std::string_view output) {
    constexpr std::size_t kMaxBytes = 300;
    output = absl::StripAsciiWhitespace(output);
    output.remove_prefix(output.rfind('\n') + 1);
    return {"typing.crashed", {{"tool", tool}, {"cause", std::string(output.substr(0, kMaxBytes))}}};
}

}  // namespace docent::checks::tools
