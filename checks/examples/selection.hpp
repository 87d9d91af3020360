// What must run, be imported and be watched for a change.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "checks/examples/examples.hpp"
#include "checks/examples/prober.hpp"

namespace docent::checks::examples {

/// The blocks that were edited or whose owners changed. One without prompts stands as its `prompted` version.
[[nodiscard]] std::vector<const Block*> selected_blocks(const Catalogue& catalogue);

/// Whether a file's code, and not only its docstrings or comments, differs between two versions.
[[nodiscard]] bool code_differs(const ModulePtr& one, const ModulePtr& other);

/// Adds the modules with examples whose code changed, and their changed functions.
void add_changed_code(const Change& change, const Catalogue& catalogue, Batch& batch);

/// Adds the examples that say something about a changed stub: those of the module beside it.
/// They run only for the types that they show. The result owns them.
[[nodiscard]] std::deque<Block> add_stubbed_code(const Change& change, Batch& batch);

/// Whether PaddlePaddle's checker would fail the block without running it.
[[nodiscard]] bool has_bad_statement(const Block& block, const Conventions& conventions);

/// The capabilities that the block's REQUIRES directives name and this machine lacks.
[[nodiscard]] std::set<std::string> unmet_capabilities(const Block& block, const Host& host);

/// Whether a directive above its first code skips all of the block.
[[nodiscard]] bool is_skipped_whole(const Block& block, const Host& host);

}  // namespace docent::checks::examples
