// What docent asks of any type checker.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "checks/project/change.hpp"
#include "checks/tools/type_checker/diagnostic.hpp"

namespace docent::checks::tools {

/// A text to check in place of the file at its path, if there is one.
struct Unit {
    std::string path;
    ModuleName name;
    std::string text;
    bool example = false;
    bool behind_stub = false;  ///< A .pyi beside it is what other modules import.
    std::vector<int> lines;    ///< The original line of each line of `text`; 0 for one that docent added.
};

struct Diagnoses {
    std::map<std::string, Checked> checked;  ///< By a unit's path, at positions in its text.
    std::map<std::string, Message> failed;   ///< Units that the checker gave up on.
    /// Units and imported files that would have stopped it, with its words. It went on without them.
    std::map<std::string, std::string> unreadable;
    std::map<std::string, std::string> unusable_plugins;  ///< With the reason.
};

/// Is made for one change. It takes its settings from the base, and runs none of the head's code.
class TypeChecker {
public:
    virtual ~TypeChecker() = default;

    [[nodiscard]] virtual Result<Diagnoses> check_head(const std::vector<Unit>& units) const = 0;
    /// Checks the base's units, which it was made with.
    [[nodiscard]] virtual Result<Diagnoses> check_base() const = 0;
};

/// Equal when a checker would be given the same.
[[nodiscard]] std::string digest_of(const std::vector<Unit>& units);

/// The probe's reply, or why `tool` gave none: it crashed, or ran out of time or memory.
[[nodiscard]] Result<nlohmann::json> call_probe(const std::string& tool, sandbox::Job job,
                                                const nlohmann::json& request, const std::stop_token& stop);

/// That `tool` stopped with this output, of which the end is shown.
[[nodiscard]] Message crash_message(const std::string& tool, std::string_view output);

}  // namespace docent::checks::tools
