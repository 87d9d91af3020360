// prefer-abstract-param: a list or dict parameter that is only read.
#include <algorithm>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/type_text.hpp"
#include "checks/rules/annotations/parameter_advice.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

/// Whether the callee is known to do no more than read its argument.
bool only_reads_argument(const Scope& scope, const Node& call, const Node& argument) {
    const std::string name = dotted_name(call.child(Field::Func));
    if (const Node* own = scope.own(name); own != nullptr && own->is_function()) {
        return std::ranges::any_of(
            parameters(definition_of(scope.module(), *own)), [&](const Parameter& given) {
                if (given.annotation == nullptr || argument_for(call, given) != &argument) return false;
                const Type type = read_annotation(scope, *given.annotation);
                return type.nature == Type::Nature::Abstract && !type.name.contains("Mutable");
            });
    }
    if (callee(call) == "join")
        return call.child(Field::Func)->is(Ast::Attribute) &&
               call.child(Field::Func)->child(Field::Value)->is_string();
    return one_of(scope.module().resolve(name),
                  {"len",  "sum",  "min", "max",    "sorted", "reversed",  "enumerate",
                   "zip",  "any",  "all", "list",   "tuple",  "set",       "frozenset",
                   "dict", "iter", "map", "filter", "bool",   "math.fsum", "math.prod"});
}

bool is_read(const Scope& scope, const Node& use) {
    const Node& parent = *use.parent;
    if (!is_load(use) || is_mutated(use)) return false;
    if (use.fills(Field::Iter, Field::Test) ||
        parent.is(Ast::Starred, Ast::UnaryOp, Ast::FormattedValue, Ast::YieldFrom))
        return true;
    if (parent.is(Ast::BoolOp)) return parent.field == Field::Test;
    if (parent.is(Ast::Compare))
        return parent.applies(Op::Is, Op::IsNot) ||
               (use.field == Field::Comparators && parent.applies(Op::In, Op::NotIn));
    // A slice of a Sequence is no list either.
    if (parent.is(Ast::Subscript))
        return use.field == Field::Value &&
               (!parent.child(Field::Slice)->is(Ast::Slice) || is_read(scope, parent));
    if (parent.is(Ast::Keyword)) return parent.arg().empty();
    if (parent.is(Ast::Assign)) return parent.child(Field::Targets)->is(Ast::Tuple);
    if (const Node* call = call_on(use))
        return one_of(callee(*call), {"index", "count", "get", "keys", "values", "items"});
    const Node* call = call_taking(use);
    return call != nullptr && only_reads_argument(scope, *call, use);
}

std::optional<Remark> abstract_advice(const ReviewedFile& reviewed, const Subject& subject,
                                      const Parameter& given) {
    const Node& generic = apart_from_none(given);
    const bool is_compiled = subject.code->has_decorator("jit") || subject.code->has_decorator("njit");
    if (!generic.is(Ast::Subscript) || is_setter(*subject.function) || is_compiled) return std::nullopt;
    const Node& container = *generic.child(Field::Value);
    const Type type = read_annotation(reviewed.scope, generic);
    const bool is_list = type.is("list") && type.arguments.size() == 1;
    if ((!is_list && !(type.is("dict") && type.arguments.size() == 2)) ||
        !one_of(last_part(dotted_name(&container)), {"list", "List", "dict", "Dict"})) {
        return std::nullopt;
    }
    const auto uses = mentions(*subject.code->node, given.name);
    if (uses.empty() ||
        !std::ranges::all_of(uses, [&](const Node* use) { return is_read(*subject.code_scope, *use); }) ||
        has_documented_keys(reviewed, *subject.function, given)) {
        return std::nullopt;
    }
    const std::string better = is_list ? "Sequence" : "Mapping";
    return Remark{.message = {.key = "annotations.abstract_param",
                              .args = {{"declared", type.name}, {"better", better}}},
                  .proposal = Proposal{.splices = {{container.span, better}},
                                       .imports = {{"collections.abc", better}}}};
}

std::vector<Remark> check_prefer_abstract_param(const ReviewedFile& reviewed) {
    return advise_on_parameters(reviewed, [&](const Subject& subject, const Parameter& given) {
        return abstract_advice(reviewed, subject, given);
    });
}

}  // namespace

Rule prefer_abstract_param() {
    return {.name = "prefer-abstract-param", .check = per_file<check_prefer_abstract_param>};
}

}  // namespace docent::checks::rules::annotations
