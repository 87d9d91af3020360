// Finds where code stands in reStructuredText, Markdown and MyST.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "checks/examples/block.hpp"

namespace docent::checks::examples {

/// Members index the lines that it was found in.
struct Passage {
    enum class Kind {
        Prompts,  ///< A paragraph that starts with one.
        Quoted,   ///< Shown as it is, in another language or none. Sphinx does not run it.
        Python,   ///< The same, but marked as Python.
        // Sphinx's directives:
        Doctest,
        Setup,
        Code,
        Output,
        Cleanup
    };
    Kind kind = Kind::Prompts;
    std::size_t first = 0;  ///< Its header, if it has one.
    std::size_t body = 0;
    std::size_t end = 0;
    bool has_prompts = false;
    std::vector<std::string> groups;
    std::map<std::string, std::string> options;

    [[nodiscard]] bool is_directive() const { return kind >= Kind::Doctest; }
};

/// In their order. None is empty.
[[nodiscard]] std::vector<Passage> read_passages(std::span<const Line> lines, bool markdown);

/// Every line is Blank or Prose.
[[nodiscard]] std::vector<Line> page_lines(const Text& page);

}  // namespace docent::checks::examples
