// The check behind each rule of the table. docs/rules/annotations.md says when each fires.
#pragma once

#include <vector>

#include "checks/rules/annotations/reviewed_file.hpp"

namespace docent::checks::rules::annotations {

// contradicted.cpp
[[nodiscard]] std::vector<Remark> param_type_contradicted(const ReviewedFile& reviewed);
[[nodiscard]] std::vector<Remark> return_type_contradicted(const ReviewedFile& reviewed);

// attributes.cpp
[[nodiscard]] std::vector<Remark> phantom_attribute(const ReviewedFile& reviewed);
[[nodiscard]] std::vector<Remark> missing_instance_attribute(const ReviewedFile& reviewed);

// coverage.cpp
[[nodiscard]] std::vector<Remark> missing_annotation(const ReviewedFile& reviewed);
[[nodiscard]] std::vector<Remark> needless_annotation(const ReviewedFile& reviewed);

// preferences.cpp
[[nodiscard]] std::vector<Remark> prefer_literal(const ReviewedFile& reviewed);
[[nodiscard]] std::vector<Remark> prefer_abstract_param(const ReviewedFile& reviewed);

// The rest are in files of their own names.
[[nodiscard]] std::vector<Remark> runtime_change(const Facts& facts);
[[nodiscard]] std::vector<Remark> annotation_style(const ReviewedFile& reviewed);
[[nodiscard]] std::vector<Remark> typeddict_optional_keys(const ReviewedFile& reviewed);
[[nodiscard]] std::vector<Remark> prefer_typeddict(const ReviewedFile& reviewed);

/// Whether prefer-typeddict has a draft for the parameter.
[[nodiscard]] bool has_documented_keys(const ReviewedFile& reviewed, const Definition& function,
                                       const evidence::Parameter& parameter);

/// The public functions of a module that lack an annotation.
[[nodiscard]] std::vector<const Definition*> unannotated_functions(const Module& module);

}  // namespace docent::checks::rules::annotations
