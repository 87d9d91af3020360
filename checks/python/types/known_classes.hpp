// The classes of Python and of common libraries, which are known without reading their source.
#pragma once

#include <string_view>
#include <vector>

#include "checks/python/types/type.hpp"

namespace docent::checks::evidence {

/// By its full name: "int", "typing.List", "collections.abc.Sequence". Unknown if it is not listed.
[[nodiscard]] Type known_class(std::string_view dotted);

/// Whether it is a standard class whose arguments say what it holds.
[[nodiscard]] bool is_container(const Type& type);

/// The type of a value that is exactly that listed class.
[[nodiscard]] Type value_of(std::string_view dotted, std::vector<Type> arguments = {});

/// What `Type::name` is for the class with this full name.
[[nodiscard]] std::string class_name(std::string_view dotted);

}  // namespace docent::checks::evidence
