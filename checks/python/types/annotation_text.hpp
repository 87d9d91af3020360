// Writes a type as an annotation of one file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checks/python/syntax/needed_import.hpp"
#include "checks/python/types/scope.hpp"

namespace docent::checks::evidence {

struct AnnotationText {
    std::string text;
    std::vector<NeededImport> imports;
};

/// In the file's own style, and for the oldest Python that the project supports. Nothing if the type is
/// unknown, or the file can get no name for one of its classes. An unknown argument is `Any`. The text is
/// quoted where evaluating it at `line` could fail.
[[nodiscard]] std::optional<AnnotationText> write_annotation(const Type& type, const Scope& scope, int line);

/// For a message: with short names, whether or not any file has them.
[[nodiscard]] std::string display(const Type& type);

}  // namespace docent::checks::evidence
