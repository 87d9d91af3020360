// The one entry to `checks`: a request in, a report out.
#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "checks/model/report.hpp"
#include "checks/model/request.hpp"

namespace docent::checks {

struct Observer {
    std::stop_token stop;
    std::function<void(const Message&)> progress;  ///< Called from any thread, one call at a time.
};

/// A checker that cannot run is in the report's `not_checked`. A failure means that there is nothing to
/// judge: an unknown revision, an unusable interpreter, or a cancelled run. Thread-safe.
[[nodiscard]] Result<Report> run(const Request& request, const Host& host, const Observer& observer = {});

struct RuleInfo {
    std::string name;
    bool in_default_preset = false;
    Severity severity = Severity::Note;
    bool about_examples = false;  ///< Else it is about typing.
};

[[nodiscard]] std::vector<RuleInfo> list_rules();
[[nodiscard]] std::vector<std::string> rule_names();

}  // namespace docent::checks
