// Any body gives an event that keeps the header's promises, or an error. The first byte picks the event.
#include <array>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "webhooks/events.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace docent::webhooks;
    constexpr std::array kNames{
        "pull_request", "pull_request_review", "issues",       "issue_comment", "check_run", "check_suite",
        "push",         "repository",          "installation", "ping"};
    if (size == 0) return 0;
    const auto event =
        parse_event(kNames.at(data[0] % kNames.size()), {reinterpret_cast<const char*>(data + 1), size - 1});
    if (event && !event->repository && !event->as<OtherEvent>() && !event->as<InstallationEvent>())
        std::abort();
    return 0;
}
