#include "checks/tools/type_checker/type_checker.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>

#include "checks/model/digest.hpp"
#include "checks/model/json_text.hpp"

namespace docent::checks::tools {

Question question_on(const Assignment& work, const Version& version, const Interpreter& python,
                     std::string_view module) {
    constexpr std::string_view kBaseMount = "/base";
    const Interpreter& project = work.runtime.pythons.project;
    sandbox::Job job = probe_job(work.runtime.pythons, python, module);
    // A cold run on a project the size of pandas takes minutes, and its cache a few hundred megabytes.
    job.limits = {.time = std::chrono::minutes(10), .disk_bytes = 2ULL << 30};
    job.mounts.append_range(version.files.mounts());
    for (const sandbox::Mount& mount : project.mounts) {
        if (!std::ranges::contains(job.mounts, mount.target, &sandbox::Mount::target))
            job.mounts.push_back(mount);
    }
    for (sandbox::Mount mount :
         work.run.config.empty() ? std::vector<sandbox::Mount>{} : work.base.files.mounts()) {
        mount.target = kBaseMount;
        job.mounts.push_back(std::move(mount));
    }
    nlohmann::json request{{"top", kRepositoryMount},       {"base", kBaseMount},
                           {"folder", work.run.folder},     {"config", work.run.config},
                           {"flags", work.run.flags},       {"python", project.executable},
                           {"roots", version.import_roots}, {"units", nlohmann::json::array()}};
    for (const Unit& unit : version.units) {
        request["units"].push_back({{"path", unit.path},
                                    {"root", unit.name.root},
                                    {"module", unit.name.dotted},
                                    {"text", unit.text ? nlohmann::json(*unit.text) : nlohmann::json()},
                                    {"example", unit.example},
                                    {"behind_stub", unit.behind_stub},
                                    {"covered", unit.covered}});
    }
    return {std::move(job), std::move(request)};
}

std::string digest_of(const CheckerRun& run, const Pythons& pythons) {
    return digest({pythons.tools_fingerprint, pythons.project.fingerprint, name_of(run.tool), run.folder,
                   run.config, absl::StrJoin(run.flags, "\n"),
                   run.isolated_with ? "only " + absl::StrJoin(*run.isolated_with, "\n") : ""});
}

std::string digest_of(const std::vector<Unit>& units) {
    std::vector<std::string_view> parts;
    for (const Unit& unit : units) {
        parts.insert(parts.end(),
                     {unit.path, unit.name.root, unit.name.dotted, unit.covered ? "covered" : ""});
        if (unit.text) parts.push_back(*unit.text);
    }
    return digest(parts);
}

std::string digest_of(const Version& version) {
    return digest({version.files.id(), digest_of(version.units), absl::StrJoin(version.import_roots, "\n")});
}

Span read_span(const nlohmann::json& numbers) {
    const Position begin{numbers.at(0), numbers.at(1)};
    return {begin, std::max(begin, Position{numbers.at(2), numbers.at(3)})};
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
