#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "service/operations/doctor/diagnosis.hpp"
#include "service/runners/protocol.hpp"

namespace docent::operations {

namespace {

using enum Health;

std::string listed(const auto& names) {
    return std::ranges::empty(names) ? "-" : fmt::format("{}", fmt::join(names, "\n"));
}

Diagnosis examine_runner(const runners::Presence& runner) {
    if (!runner.offer.is_current())
        return {Warning,
                {"doctor.runner-version", {{"name", runner.name}, {"version", runner.offer.version}}}};
    return {Good,
            {"doctor.runner",
             {{"name", runner.name},
              {"busy", std::to_string(runner.busy)},
              {"slots", std::to_string(runner.slots)},
              {"capabilities", listed(runner.offer.capabilities)},
              {"environments", listed(std::views::keys(runner.offer.environments))}}}};
}

void ask_valkey(const config::QueueAddress& address, bool needs_runner, Diagnoses& found) {
    runners::Valkey valkey(address);
    const std::vector<runners::Presence> present = runners::present_runners(valkey);
    std::set<std::string> kinds;
    for (const runners::Presence& runner : present) {
        if (runner.offer.is_current()) kinds.insert(runners::kind_of(runner.offer));
    }
    int depth = 0;
    for (const std::string& kind : kinds)
        depth += valkey.call({"XLEN", runners::stream_key(kind)}).get<int>();
    found.push_back(
        {Good,
         {"doctor.queue-good", {{"address", runners::shown(address)}, {"count", std::to_string(depth)}}}});
    found.append_range(present | std::views::transform(examine_runner));
    if (kinds.empty()) found.push_back({needs_runner ? Broken : Warning, {"doctor.no-runner"}});
}

}  // namespace

Diagnoses examine_queue(const config::ServerSettings& settings) {
    if (!settings.queue) return {};
    Diagnoses found;
    if (!settings.queue->encrypted && !settings.queue->loopback)
        found.push_back({Warning, {"doctor.queue-plain"}});
    if (settings.queue->password.empty()) found.push_back({Warning, {"doctor.queue-open"}});
    try {
        ask_valkey(*settings.queue, settings.check_workers == 0, found);
    } catch (const runners::QueueError& error) {
        found.push_back({Broken,
                         {"doctor.queue-fails",
                          {{"address", runners::shown(*settings.queue)}, {"detail", error.what()}}}});
    }
    return found;
}

}  // namespace docent::operations
