// Where an annotation goes in a signature.
#pragma once

#include "checks/fixes/proposal.hpp"
#include "checks/python/syntax/module.hpp"

namespace docent::checks::fixes {

/// Gives a bare parameter its annotation or, with no name, the result.
[[nodiscard]] Splice annotation_at(const Module& module, const Definition& function,
                                   std::string_view parameter, const std::string& text);

}  // namespace docent::checks::fixes
