// Follows Python code line by line, also code that does not parse.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace docent::checks::examples {

class Scanner {
public:
    /// Returns where the line's comment starts, if it has one.
    std::optional<std::size_t> feed(std::string_view line);

    /// A bracket, a string or a backslash carries the last line over to the next.
    [[nodiscard]] bool open() const { return depth_ > 0 || in_string() || last_ == '\\'; }
    [[nodiscard]] bool in_string() const { return !quote_.empty(); }
    /// The last code ended in the colon of `if x:`.
    [[nodiscard]] bool expects_suite() const { return !open() && last_ == ':'; }
    [[nodiscard]] bool seen_code() const { return last_ != 0; }

private:
    int depth_ = 0;
    std::string quote_;
    char last_ = 0;
};

/// Whether a line at the margin belongs to the statement above it: `else:`, `except E:` and their kin.
[[nodiscard]] bool is_clause(std::string_view code);

/// ">>> ", "... " or "" for each line of plain code. A blank line gets "" only between statements.
[[nodiscard]] std::vector<std::string_view> prompts_for(std::span<const std::string> code);

}  // namespace docent::checks::examples
