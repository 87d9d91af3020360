// What happened when examples ran.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checks/model/message.hpp"
#include "checks/python/types/usage.hpp"

namespace docent::checks::examples {

struct Frame {
    std::string path;
    int line = 1;
    std::string function;
};

struct Exception {
    std::string type;
    std::string text;             ///< The last line of its traceback.
    std::set<std::string> kinds;  ///< Its classes and those of its causes, with their bases.
    std::string module;           ///< What an ImportError among them was looking for.
    int error_number = 0;
    bool in_subprocess = false;
    std::vector<Frame> frames;  ///< The last few that lie in the repository.
};

/// What one statement did.
struct Step {
    bool ran = false;
    std::string printed;
    bool compared = false;           ///< `printed` was held against shown output, its own or a later one.
    std::optional<std::string> got;  ///< The real output, if it is not the one shown.
    std::optional<std::string>
        other_message;           ///< Of the exception that it shows, where the runner lets that pass.
    bool got_exception = false;  ///< `got` is another exception than the one shown.
    bool varies = false;         ///< Another run gave other output.
    bool preexisting = false;    ///< The change did not cause the mismatch.

    [[nodiscard]] bool has_unshown_output() const { return !printed.empty() && !compared; }
    [[nodiscard]] bool differs_from(const Step& other) const {
        return other.ran && (got != other.got || printed != other.printed);
    }
};

/// Why a block, or an import, did not reach its end.
struct Stop {
    enum class Kind { Raised, Timeout, Crash, Memory, Flood, Malformed };
    Kind kind = Kind::Raised;
    std::size_t line = 0;  ///< In `Block::text`.
    Exception error;
    std::string detail;
    bool varies = false;
    bool preexisting = false;
};

/// By path, the names of the repository's functions that ran, with a space between them. Before Python 3.11
/// a name lacks its class.
using Executed = std::map<std::string, std::string>;

struct Run {
    enum class State {
        Passed,
        Failed,
        Skipped,    ///< By its directives, by itself, or by the project's runner.
        Refused,    ///< It holds a bad statement, and fails without running.
        NotChecked  ///< For `reason`, which is not the change's fault.
    };
    State state = State::NotChecked;
    Message reason;
    std::string text;         ///< As it ran.
    std::vector<Step> steps;  ///< One for each statement.
    std::optional<Stop> stop;
    std::optional<std::set<std::size_t>> traced;  ///< The lines of `Block::text` that ran, if known.
    /// Names that it reads and that nothing supplied. Unknown if its module could not be imported.
    std::optional<std::set<std::string>> unbound;
    std::set<std::string> unset_variables;  ///< Environment variables that it looked for in vain.
    bool ignored = false;                   ///< The project's runner never sees it as it is written.
    bool used_chance = false;               ///< It drew random numbers, or its code names a source of them.
    bool seed_is_needless = false;          ///< It passes with other seeds too.
    bool passed_again = false;              ///< It passed when it was repeated.
    bool seeded_on_import = false;          ///< Two imports left one of its `generators` in the same state.
    /// With `used_chance`, a mark of the state in which the import left each random generator.
    std::set<std::string> generators;
    /// What a fixture raised, or a block above it that would have bound a name that it reads.
    std::optional<Exception> obstacle;
    /// Why its failure may not be one in the project's own run, which makes it a note.
    std::optional<Excerpt> doubt;
    /// In an audit, with what ran before it in its namespace. Unknown if it was too slow to follow.
    std::optional<Executed> executed;

    [[nodiscard]] bool has_mismatch() const {
        return std::ranges::any_of(steps, [](const Step& step) { return step.got.has_value(); });
    }
    [[nodiscard]] bool is_blamed() const {
        return (stop && !stop->preexisting) ||
               std::ranges::any_of(steps, [](const Step& step) { return step.got && !step.preexisting; });
    }
};

/// What the project's Python comes with. Empty if it did not run.
struct Vocabulary {
    std::set<std::string> builtins;
    std::set<std::string> standard_modules;
};

/// A module that fails on import because of the change.
struct BrokenImport {
    std::string path;
    Stop stop;
};

/// Examples of unchanged files that pass at the base, and that one piece of changed code makes fail.
struct Breakage {
    std::string path;  ///< Of the code or, if its file was deleted, of the first example.
    LineRange lines;
    std::string symbol;                 ///< Of the code.
    std::vector<std::string> examples;  ///< "pkg/b.py:12 Graph.add_node", the nearest first.
    int more = 0;                       ///< So many others fail, of which some may at the base too.
    Run run;                            ///< The first example's, and likewise:
    std::string statement;              ///< The first that fails.
    std::string shown;
};

using evidence::ObservedTypes;

}  // namespace docent::checks::examples
