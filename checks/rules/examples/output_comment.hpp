// Output that stands in a comment, or nowhere.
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

/// The variable that a statement assigns, or the attribute or item that it is.
[[nodiscard]] std::string value_of(const Example& example, std::size_t index);

/// Puts `print(variable)` between an assignment and the output below it.
[[nodiscard]] Splice print_after(const Example& example, const examples::Statement& statement,
                                 const std::string& variable);

/// The remark takes the place of wrong-output's where the project's runner fails on that step.
void add_unshown(const examples::Step& step, Remark remark, Remarks& remarks);

}  // namespace docent::checks::rules
