// For rules on parameters whose annotation is right, but could be better.
#pragma once

#include "checks/python/types/clues.hpp"
#include "checks/rules/annotations/reviewed_file.hpp"

namespace docent::checks::rules::annotations {

using Advise = std::function<std::optional<Remark>(const evidence::Subject&, const semantic::Parameter&)>;

/// Calls `advise` for each parameter that the change typed, unless something else fixes its type.
[[nodiscard]] std::vector<Remark> advise_on_parameters(const ReviewedFile& reviewed, const Advise& advise);
/// The `X` of an annotation `X`, `X | None` or `Optional[X]`.
[[nodiscard]] const Node& apart_from_none(const semantic::Parameter& given);
/// Whether prefer-typeddict has a draft for the parameter.
[[nodiscard]] bool has_documented_keys(const ReviewedFile& reviewed, const Definition& function,
                                       const semantic::Parameter& parameter);

}  // namespace docent::checks::rules::annotations
