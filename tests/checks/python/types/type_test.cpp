#include "checks/python/types/type.hpp"

#include <doctest/doctest.h>

#include "checks/python/types/annotation_text.hpp"
#include "checks/python/types/known_classes.hpp"

namespace docent::checks::evidence {
namespace {

Type declared(std::string_view name, std::vector<Type> arguments = {}) {
    Type type = known_class(name);
    type.arguments = std::move(arguments);
    return type;
}

TEST_CASE("an int fits a float, but does not pass isinstance for one") {
    CHECK(fits(value_of("int"), declared("float")) == Fit::Yes);
    CHECK(fits(value_of("float"), declared("int")) == Fit::No);
    CHECK(fails_isinstance(declared("int"), declared("float")));
    CHECK_FALSE(fails_isinstance(declared("bool"), declared("int")));
}

TEST_CASE("nothing contradicts the unknown type, alone or in a union") {
    CHECK(fits(value_of("str"), Type{}) == Fit::Maybe);
    CHECK(fits(Type{}, declared("int")) == Fit::Maybe);
    CHECK(fits(value_of("str"), union_of({declared("int"), Type{}})) == Fit::Maybe);
}

TEST_CASE("a declared base may be its subclass, but a value seen to be the base is not") {
    CHECK(fits(declared("numpy.ndarray"), declared("numpy.matrix")) == Fit::Maybe);
    CHECK(fits(value_of("numpy.ndarray"), declared("numpy.matrix")) == Fit::No);
}

TEST_CASE("containers are compared by their elements") {
    const Type words = value_of("list", {value_of("str")});
    CHECK(fits(words, declared("typing.Sequence", {declared("str")})) == Fit::Yes);
    CHECK(fits(words, declared("typing.List", {declared("int")})) == Fit::No);
    CHECK(fits(value_of("list"), declared("list", {declared("int")})) == Fit::Maybe);
}

TEST_CASE("a union is shown without what another member covers, and with None last") {
    CHECK(display(union_of({value_of("None"), value_of("int"), value_of("float")})) == "float | None");
}

}  // namespace
}  // namespace docent::checks::evidence
