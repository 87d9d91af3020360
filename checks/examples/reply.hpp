// Reads what the example runner wrote. The project's code ran beside it, so none of that is trusted.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checks/examples/block.hpp"
#include "checks/examples/outcome.hpp"
#include "checks/system/sandbox/sandbox.hpp"

namespace docent::checks::examples {

/// How the import of one module, or the collection of a page, went.
struct Loading {
    bool ignored = false;  ///< The project's runner leaves it out.
    std::optional<Stop> stop;
    std::optional<Exception> setup_error;
    std::optional<Exception> preamble_error;
    std::vector<std::string> missing;     ///< The project's runner, its plug-ins or their options.
    std::optional<Exception> host_error;  ///< Why the project's runner did not start, or did not collect it.
    bool without_fixtures = false;        ///< So no conftest.py was followed.
};

struct Reply {
    /// One for each block that was asked for, by id. It is not checked if the runner said nothing of it.
    std::map<std::string, Run> runs;
    std::map<std::string, Loading> modules;  ///< By path.
    std::map<std::string, bool> imported;    ///< The repository's files, and whether each had bytecode.
    std::map<std::pair<std::string, std::string>, ObservedTypes> observed;
    std::set<Executed> executed_on_import;
    Vocabulary vocabulary;
    bool repeatable = true;  ///< Nothing timed out or crashed, which a busy machine can cause.
};

[[nodiscard]] Reply read_reply(const sandbox::Outcome& outcome, const std::vector<const Block*>& blocks);

/// A run in which nothing ran.
[[nodiscard]] Run idle_run(const Block& block, Run::State state, Message reason = {});

}  // namespace docent::checks::examples
