// The names that each part of a file mentions. It reads text, which is a hundred times faster than parsing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace docent::checks::reach {

/// A word after a dot starts with that dot. Words are views into the file's text.
struct Part {
    enum class Kind { Module, Class, Function, Value, Import };
    Kind kind = Kind::Module;
    std::string name;  ///< As Definition::name, or the name that is assigned.
    std::vector<std::string_view> in_code;
    std::vector<std::string_view> in_examples;
};

/// The module first. An inner function is part of the one around it.
[[nodiscard]] std::vector<Part> outline_of_module(std::string_view text);
/// One part, with all its words.
[[nodiscard]] std::vector<Part> outline_of_page(std::string_view text);

}  // namespace docent::checks::reach
