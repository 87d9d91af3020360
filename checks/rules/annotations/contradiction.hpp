// Words a remark on an annotation that the evidence speaks against.
#pragma once

#include "checks/python/types/verdicts.hpp"
#include "checks/rules/annotations/reviewed_file.hpp"

namespace docent::checks::rules::annotations {

[[nodiscard]] Remark remark_on(const ReviewedFile& reviewed, const Node& annotation,
                               const evidence::Contradiction& found, std::string key, std::string_view name);

}  // namespace docent::checks::rules::annotations
