// Finds a comment that holds a statement's output.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checks/rules/examples/example.hpp"

namespace docent::checks::rules {

struct OutputComment {
    std::string text;       ///< Without its hashes or a label such as "Output:".
    bool trailing = false;  ///< It starts on the statement's last line.
    std::size_t first = 0;  ///< One past the statement's last line of code.
    std::size_t end = 0;    ///< One past its last line.
};

/// The comment beside or below a statement that equals `printed` or, failing that, reads like a value.
[[nodiscard]] std::optional<OutputComment> find_output_comment(const examples::Block& block,
                                                               const examples::Statement& statement,
                                                               std::string_view printed);

/// Removes the comment, and shows `output` in its place.
[[nodiscard]] std::vector<std::optional<Splice>> replace_comment(const Example& example,
                                                                 const examples::Statement& statement,
                                                                 const OutputComment& comment,
                                                                 std::string_view output);

/// Whether text is a number, a string, a container or a repr, and not a sentence.
[[nodiscard]] bool reads_like_value(std::string_view text);

}  // namespace docent::checks::rules
