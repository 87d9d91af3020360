#include "checks/python/types/docstring.hpp"

#include <doctest/doctest.h>

namespace docent::checks::evidence {
namespace {

std::string type_of(const Docstring& docstring, std::string_view name) {
    const DocumentedName* entry = docstring.parameter(name);
    return entry == nullptr ? "(absent)" : entry->type;
}

TEST_CASE("a Google docstring gives its types, and a description's own lines are no parameters") {
    const Docstring docstring = read_docstring(R"(Summary.

    Args:
        shape (tuple(int, int), optional): Its size (in cells).
            note: this line continues the description.
        name: Has no type.
        options (dict): With the keys
            - depth (int): How deep.

    Returns:
        dict[str, int], the counts.
    )");
    CHECK(type_of(docstring, "shape") == "tuple(int, int), optional");
    CHECK(type_of(docstring, "note") == "(absent)");
    CHECK(type_of(docstring, "name").empty());
    CHECK(docstring.parameter("options")->keys.at(0).name == "depth");
    CHECK(docstring.result.type == "dict[str, int]");
}

TEST_CASE("a NumPy docstring may give one type to several names, and several results have no single type") {
    const Docstring docstring = read_docstring(R"(
    Parameters
    ----------
    u, v : int or str
        Two nodes.

    Returns
    -------
    length : int
    path : list
    )");
    CHECK(type_of(docstring, "u") == "int or str");
    CHECK(type_of(docstring, "v") == "int or str");
    CHECK(docstring.result.type.empty());
}

TEST_CASE("Sphinx fields give a type before the name or in a field of its own") {
    const Docstring docstring = read_docstring(R"(Summary.

    :param int width: In cells: at least one.
    :param fill: With what: any character.
    :type fill: str
    :rtype: list[str]
    )");
    CHECK(type_of(docstring, "width") == "int");
    CHECK(type_of(docstring, "fill") == "str");
    CHECK(docstring.result.type == "list[str]");
}

TEST_CASE("full-width punctuation reads like the plain kind") {
    CHECK(type_of(read_docstring("Args：\n    size（int）：大小\n"), "size") == "int");
}

TEST_CASE("examples are not prose, and a word is found only whole") {
    const Docstring docstring = read_docstring("Uses max_depth.\n\n>>> f({'width': 1})\n");
    CHECK(has_word(docstring.prose, "max_depth"));
    CHECK_FALSE(has_word(docstring.prose, "depth"));
    CHECK_FALSE(has_word(docstring.prose, "width"));
}

}  // namespace
}  // namespace docent::checks::evidence
