#include "checks/python/semantic/evaluation.hpp"

#include <re2/re2.h>

namespace docent::checks::semantic {

int first_minor_with(std::string_view dotted) {
    static const std::pair<int, RE2> kArrivals[] = {
        {8,
         R"(typing\.(Literal|[fF]inal|Protocol|TypedDict|runtime_checkable|get_args|get_origin|SupportsIndex))"},
        {9, R"(typing\.Annotated|zoneinfo|graphlib)"},
        {10, R"(typing\.(TypeAlias|TypeGuard|ParamSpec(Args|Kwargs)?|Concatenate|is_typeddict))"},
        {11,
         R"(typing\.(Self|Never|LiteralString|(Not)?Required|TypeVarTuple|Unpack|assert_never|assert_type|)"
         R"(reveal_type|dataclass_transform|(get|clear)_overloads)|tomllib)"},
        {12, R"(typing\.(override|TypeAliasType))"},
        {13, R"(typing\.(TypeIs|ReadOnly|NoDefault|get_protocol_members|is_protocol))"},
        {14, R"(typing\.evaluate_forward_ref|annotationlib)"}};
    for (const auto& [minor, names] : kArrivals) {
        if (RE2::FullMatch(dotted, names)) return minor;
    }
    return 0;
}

bool is_deferred(const Module& module) {
    return module.resolve("annotations") == "__future__.annotations";
}

bool reads_annotations(const Module& module) {
    static const RE2 kReaders(
        R"(\b(get_type_hints|get_annotations|__annotations__|eval_str|singledispatch\w*|pydantic\w*|fastapi|typer|)"
        R"(beartype|typeguard|msgspec|cattrs|sqlalchemy|sqlmodel|dacite|strawberry|injector|litestar)\b|\bfields\((?s:.*)\.type\b)");
    return RE2::PartialMatch(module.text().str(), kReaders);
}

}  // namespace docent::checks::semantic
