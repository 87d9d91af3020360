// The rules about annotations, weighed against the code and its examples.
#pragma once

#include <vector>

#include "checks/rules/rule.hpp"

namespace docent::checks::rules {

/// Where two fixes conflict, the earlier rule's is kept.
[[nodiscard]] std::vector<Rule> annotation_rules();

/// Names of the public APIs of a file that lack an annotation. Given the project, a file with a stub beside
/// it has none.
[[nodiscard]] std::vector<std::string> unannotated(const ChangedFile& file, const Project* project = nullptr);

}  // namespace docent::checks::rules
