// The types that a docstring states, in Google, NumPy or Sphinx style.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace docent::checks::evidence {

/// A name and the words that give its type, such as "list of int, optional".
struct DocumentedName {
    std::string name;
    std::string type;
    std::vector<DocumentedName> keys;  ///< Entries of the form `key (type)` within its description.
};

struct Docstring {
    std::vector<DocumentedName> parameters;
    DocumentedName result;  ///< Its type is empty unless exactly one result is described.
    /// Entries of the form `key (type)` that are no parameter's or result's, as on a property.
    std::vector<DocumentedName> keys;
    std::string prose;  ///< The text without its examples.

    [[nodiscard]] const DocumentedName* parameter(std::string_view name) const;
};

[[nodiscard]] Docstring read_docstring(std::string_view text);

/// Whether the text has `word` as a whole word.
[[nodiscard]] bool has_word(std::string_view text, std::string_view word);

}  // namespace docent::checks::evidence
