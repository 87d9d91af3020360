// Mends the punctuation that a Chinese keyboard or a word processor puts into YAML.
#pragma once

#include <string>
#include <string_view>

namespace docent::config {

/// Drops a BOM and CRs, and turns full-width colons, commas, brackets, spaces and curly quotes into YAML's
/// own where they give the document its structure. Within a text they stay. Lines keep their numbers.
[[nodiscard]] std::string with_yaml_punctuation(std::string_view text);

}  // namespace docent::config
