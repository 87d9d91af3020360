// What docent asks of any type checker.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "checks/project/change.hpp"
#include "checks/project/habits.hpp"
#include "checks/tools/type_checker/diagnostic.hpp"

namespace docent::checks::tools {

/// A text to check in place of the file at its path, if there is one.
struct Unit {
    std::string path;
    ModuleName name;
    std::optional<std::string> text;  ///< None for a file that is checked as it is.
    bool example = false;
    bool behind_stub = false;  ///< A .pyi beside it is what other modules import.
    bool covered = false;      ///< The project's own run reads it, so all its settings apply.
    std::vector<int> lines;    ///< The original line of each line of `text`; 0 for one that docent added.
};

struct Diagnoses {
    std::map<std::string, Checked> checked;  ///< By a unit's path, at positions in its text.
    std::map<std::string, Message> failed;   ///< Units that the checker gave up on.
    /// Units and imported files that would have stopped it, with its words. It went on without them.
    std::map<std::string, std::string> unreadable;
    std::map<std::string, std::string> unusable_plugins;  ///< With the reason.
    bool settings_apply = true;                           ///< Else it refused them, and ran without.
};

/// One version of the code, and what to check in it.
struct Version {
    Snapshot files;
    std::vector<std::string> import_roots;
    std::vector<Unit> units;
};

/// One run of the project's, to be made on both versions of a change.
struct Assignment {
    const CheckerRun& run;
    const Runtime& runtime;
    Version base;  ///< Settings and plugins come from here.
    Version head;
};

/// Is the environment's copy of the tool, or else docent's own. It runs none of the head's code.
class TypeChecker {
public:
    virtual ~TypeChecker() = default;

    [[nodiscard]] virtual bool is_installed(const Interpreter& python) const = 0;
    [[nodiscard]] virtual Result<Diagnoses> check_head(const Assignment& work) const = 0;
    [[nodiscard]] virtual Result<Diagnoses> check_base(const Assignment& work) const = 0;
};

/// A job for the probe `module` under `python`, which sees one version, the base's settings and the
/// project's packages, and the part of its request that every checker needs.
struct Question {
    sandbox::Job job;
    nlohmann::json request;
};
[[nodiscard]] Question question_on(const Assignment& work, const Version& version, const Interpreter& python,
                                   std::string_view module);

/// Equal when the same tools would be run in the same way.
[[nodiscard]] std::string digest_of(const CheckerRun& run, const Pythons& pythons);
[[nodiscard]] std::string digest_of(const Version& version);

/// Four numbers, as probes write it.
[[nodiscard]] Span read_span(const nlohmann::json& numbers);

/// Equal when a checker would be given the same.
[[nodiscard]] std::string digest_of(const std::vector<Unit>& units);

/// The probe's reply, or why `tool` gave none: it crashed, or ran out of time or memory.
[[nodiscard]] Result<nlohmann::json> call_probe(const std::string& tool, sandbox::Job job,
                                                const nlohmann::json& request, const std::stop_token& stop);

/// That `tool` stopped with this output, of which the end is shown.
[[nodiscard]] Message crash_message(const std::string& tool, std::string_view output);

}  // namespace docent::checks::tools
