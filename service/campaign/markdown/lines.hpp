// Finds the lines of an issue that show as text, and changes pieces of it without disturbing the rest.
//
// A Markdown parser gives a tree and loses the bytes. Boards belong to people, so docent edits them in place:
// everything here is a view into the original body.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checks/model/message.hpp"

namespace docent::campaign {

/// Each line of `body` without its line end. A line in a code fence or an HTML comment is an empty view.
[[nodiscard]] std::vector<std::string_view> shown_lines(std::string_view body);

/// The text of a `#` heading, or nothing (an empty view) if `line` is none.
[[nodiscard]] std::string_view heading_of(std::string_view line);

/// A message whose argument `line` is the start of that line: enough to find it by.
[[nodiscard]] checks::Message about_line(std::string key, std::string_view line);

/// Collects replacements for parts of one text.
class Splice {
public:
    explicit Splice(std::string_view text) : text_(text) {}

    /// `part` is a view into the text. Of two that overlap, only the earlier is replaced.
    void replace(std::string_view part, std::string with);
    void insert_after(std::string_view part, std::string addition);

    [[nodiscard]] std::string result() const;

private:
    struct Replacement {
        std::size_t from;
        std::size_t size;
        std::string with;
    };

    std::string_view text_;
    std::vector<Replacement> replacements_;
};

}  // namespace docent::campaign
