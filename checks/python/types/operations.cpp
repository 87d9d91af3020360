#include "checks/python/types/operations.hpp"

#include "checks/python/semantic/words.hpp"
#include "checks/python/types/known_classes.hpp"

namespace docent::checks::evidence {
namespace {

bool is_number(const Type& type) {
    return one_of(type.name, {"bool", "int", "float"});
}

Type arithmetic(Op op, const Type& left, const Type& right) {
    const bool any_float = left.is("float") || right.is("float");
    if (op == Op::Div) return value_of("float");
    if (one_of(op, {Op::Add, Op::Sub, Op::Mult, Op::FloorDiv, Op::Mod}))
        return value_of(any_float ? "float" : "int");
    if (op == Op::Pow && any_float) return value_of("float");
    // A negative exponent gives a float.
    if (op == Op::Pow) return right.literal.empty() ? Type{} : value_of("int");
    return left.is("int") && right.is("int") ? value_of("int") : Type{};
}

Type collected(std::string_view name, const Type& element) {
    if (!element.known()) return value_of(name);
    return name == "tuple" ? value_of(name, {element, Type{.name = "..."}}) : value_of(name, {element});
}

Type number_like(const Type& type) {
    return is_number(type) ? value_of(type.is("float") ? "float" : "int") : Type{};
}

Type math_result(std::string_view name) {
    if (one_of(name, {"floor", "ceil", "trunc", "gcd", "isqrt", "factorial", "comb"})) return value_of("int");
    if (one_of(name, {"isclose", "isnan", "isinf", "isfinite"})) return value_of("bool");
    const bool real = one_of(name, {"sqrt", "log", "log2", "log10", "exp", "sin", "cos", "tan", "atan2",
                                    "hypot", "pow", "fabs", "fsum", "radians", "degrees", "dist"});
    return real ? value_of("float") : Type{};
}

Type string_method_result(std::string_view method) {
    if (one_of(method,
               {"join", "format", "lower", "upper", "title", "capitalize", "casefold", "strip", "lstrip",
                "rstrip", "replace", "center", "ljust", "rjust", "zfill", "removeprefix", "removesuffix"})) {
        return value_of("str");
    }
    if (one_of(method, {"split", "rsplit", "splitlines"})) return value_of("list", {value_of("str")});
    if (one_of(method, {"find", "rfind", "index", "count"})) return value_of("int");
    if (one_of(method, {"startswith", "endswith"}) || method.starts_with("is")) return value_of("bool");
    return method == "encode" ? value_of("bytes") : Type{};
}

}  // namespace

Type element_of(const Type& iterable) {
    if (iterable.is("str")) return value_of("str");
    if (iterable.is("range")) return value_of("int");
    if (!iterable.derives_from("collections.Iterable") || iterable.arguments.empty()) return {};
    const bool fixed_tuple = iterable.is("tuple") && !iterable.arguments.back().is("...");
    const Type element = fixed_tuple ? generalised(union_of(iterable.arguments)) : iterable.arguments.front();
    // Code picks among the members of a union in ways that are not followed here.
    return element.is("|") ? Type{} : element;
}

Type operator_result(Op op, const Type& left, const Type& right) {
    if (is_number(left) && is_number(right)) return arithmetic(op, left, right);
    if (left.is("str") &&
        (op == Op::Mod || (op == Op::Add && right.is("str")) || (op == Op::Mult && right.is("int")))) {
        return value_of("str");
    }
    if (left.is("list") && op == Op::Mult && right.is("int")) return collected("list", element_of(left));
    if (left.is("list") && op == Op::Add && right.is("list")) {
        return value_of("list", {union_of({element_of(left), element_of(right)})});
    }
    return {};
}

Type function_result(std::string_view name, const std::vector<Type>& arguments) {
    const Type first = arguments.empty() ? Type{} : arguments.front();
    if (one_of(name, {"len", "ord", "hash", "id"})) return value_of("int");
    if (one_of(name, {"repr", "chr", "format", "hex", "bin", "oct", "input", "json.dumps"}))
        return value_of("str");
    if (one_of(name, {"isinstance", "issubclass", "hasattr", "callable", "any", "all"}))
        return value_of("bool");
    if (one_of(name, {"list", "set", "frozenset", "tuple"})) return collected(name, element_of(first));
    if (name == "sorted") return collected("list", element_of(first));
    if (name == "dict" && first.derives_from("collections.Mapping")) return value_of(name, first.arguments);
    if (name == "round" && arguments.size() == 1) return is_number(first) ? value_of("int") : Type{};
    if (name == "abs" || name == "round") return number_like(first);
    if (name == "sum" && arguments.size() == 1) return number_like(element_of(first));
    if (name == "min" || name == "max") {
        const Type any = arguments.size() == 1 ? element_of(first) : generalised(union_of(arguments));
        return any.is("|") ? Type{} : any;
    }
    if (name.starts_with("math.")) return math_result(last_part(name));
    if (one_of(name, {"numpy.array", "numpy.asarray", "numpy.zeros", "numpy.ones", "numpy.arange"})) {
        return known_class("numpy.ndarray");
    }
    return name == "paddle.to_tensor" ? known_class("paddle.Tensor") : Type{};
}

Type method_result(const Type& receiver, std::string_view method) {
    if (receiver.is("str")) return string_method_result(method);
    if (receiver.is("bytes") && method == "decode") return value_of("str");
    if (one_of(receiver.name, {"list", "dict", "set"}) && method == "copy") return receiver;
    if (one_of(receiver.name, {"list", "tuple"}) && one_of(method, {"index", "count"}))
        return value_of("int");
    return {};
}

}  // namespace docent::checks::evidence
