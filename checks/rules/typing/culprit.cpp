#include "checks/rules/typing/culprit.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include <absl/strings/match.h>
#include <re2/re2.h>

#include "checks/python/semantic/signature.hpp"
#include "checks/python/semantic/uses.hpp"
#include "checks/rules/typing/syntax.hpp"

namespace docent::checks::typing {

namespace {

using Kind = Site::Kind;

bool quotes_type_of(const Diagnostic& error, const Site& site) {
    static const RE2 kWord(R"((\w+))");
    const std::string source = site.source();
    std::string_view rest = source;
    for (std::string word; RE2::FindAndConsume(&rest, kWord, &word);) {
        if (error.involves(word == "Optional" ? "None" : word)) return true;
    }
    return false;
}

/// The name that a call of this function is written with.
std::string_view called_as(const Definition& function) {
    const std::string_view name = function.node->name();
    return name == "__init__" || name == "__new__" ? function.parent->node->name() : name;
}

bool receives(const Site& site, const Node& argument) {
    const auto parameter = semantic::parameter(*site.owner, site.name);
    if (!parameter) return false;
    const Node* value = argument.is(Ast::Keyword) ? argument.child(Field::Value) : &argument;
    return parameter->variadic || semantic::argument_for(*argument.parent, *parameter) == value;
}

class Tracer {
public:
    Tracer(const ChangedFile& file, const Diagnostic& error, const std::vector<Site>& suspects,
           bool corroborated)
        : error_(error),
          suspects_(suspects),
          corroborated_(corroborated),
          scope_(file.head->definition_at(error.span.begin.line)),
          failing_(node_covering(file.head->root(), error.span)) {}

    [[nodiscard]] const Site* trace() const {
        if (const Site* site = as_destination()) return site;
        return as_source();
    }

private:
    template <typename Test>
    [[nodiscard]] const Site* first(Test test) const {
        const Site* found = nullptr;
        for (const Site& site : suspects_) {
            if (!test(site)) continue;
            if (quotes_type_of(error_, site) || is_refused_index()) return &site;
            if (found == nullptr && !corroborated_) found = &site;
        }
        return found;
    }

    /// Such an error points at the very name, and need not say its type.
    [[nodiscard]] bool is_refused_index() const {
        return error_.kind == Diagnostic::Kind::Index && failing_.is(Ast::Name);
    }

    /// The annotation that refuses the value.
    [[nodiscard]] const Site* as_destination() const {
        const Node& statement = statement_of(failing_);
        if (error_.kind == Diagnostic::Kind::Result || error_.kind == Diagnostic::Kind::Yield) {
            const auto result =
                std::ranges::find(suspects_, scope_.node->child(Field::Returns), &Site::annotation);
            return result == suspects_.end() ? nullptr : &*result;
        }
        if (error_.kind == Diagnostic::Kind::Assignment && statement.is(Ast::Assign)) {
            const Site* declared = first([&](const Site& site) {
                return site.kind == Kind::Variable && types(site, *statement.child(Field::Targets));
            });
            if (declared != nullptr) return declared;
        }
        if (error_.kind == Diagnostic::Kind::Override) {
            return first([&](const Site& site) {
                return site.owner->is_function() && site.kind != Kind::Variable &&
                       site.owner->node->name() == scope_.node->name();
            });
        }
        for (const Node* node = &failing_; node != &statement; node = node->parent) {
            if (!node->parent->is(Ast::Call) || node->field == Field::Func) continue;
            const std::string_view callee = node->parent->child(Field::Func)->last_name();
            return first([&](const Site& site) {
                return site.kind == Kind::Parameter && called_as(*site.owner) == callee &&
                       receives(site, *node) &&
                       (error_.kind == Diagnostic::Kind::Argument || node != &failing_);
            });
        }
        return nullptr;
    }

    /// The annotation that gave the value its type, following assignments backwards, the nearest first.
    [[nodiscard]] const Site* as_source() const {
        const Node& statement = statement_of(failing_);
        std::deque<const Node*> pending;
        // What is indexed is rarely at fault when its index is refused.
        if (error_.kind == Diagnostic::Kind::Index && failing_.is(Ast::Subscript))
            pending.push_back(failing_.child(Field::Slice));
        if (&failing_ != &statement) pending.push_back(&failing_);
        if (statement.child(Field::Body) == nullptr) pending.push_back(&statement);
        for (const Field header : {Field::Test, Field::Iter})
            pending.append_range(statement.children(header));
        std::set<std::string_view> followed;
        for (; !pending.empty(); pending.pop_front()) {
            auto uses = find_all(*pending.front(), Ast::Attribute);
            uses.append_range(find_all(*pending.front(), Ast::Name));
            for (const Node* node : uses) {
                if (const Site* site = first([&](const Site& each) { return types(each, *node); }))
                    return site;
                if (followed.insert(node->last_name()).second) pending.append_range(values_bound_to(*node));
            }
        }
        return nullptr;
    }

    /// Whether the site declares the type of this Name or Attribute, or of a call of it.
    [[nodiscard]] bool types(const Site& site, const Node& use) const {
        const std::string_view name = use.last_name();
        // A variable may share its name with a method or a property.
        if (site.kind == Kind::Result)
            return site.name == name && (use.is(Ast::Attribute) || !site.owner->parent->is_class());
        if (site.owner->has_decorator("setter") && use.context == Context::Store) {
            return use.is(Ast::Attribute) && site.owner->node->name() == name;
        }
        if (site.name != name) return false;
        const Node* target = site.annotation->parent->child(Field::Target);
        const bool is_member = site.owner->is_class() || (target != nullptr && target->is(Ast::Attribute));
        if (site.owner->parent == nullptr || (is_member && use.is(Ast::Attribute))) return true;
        for (const Definition* scope = &scope_; scope != nullptr && use.is(Ast::Name);
             scope = scope->parent) {
            if (scope == site.owner) return !is_member || scope == &scope_;
        }
        return use.is(Ast::Attribute) && site.kind == Kind::Parameter && stores(*site.owner, name);
    }

    /// `self.name = name` in the constructor of the failing method's class.
    [[nodiscard]] bool stores(const Definition& function, std::string_view name) const {
        return function.parent == scope_.parent && function.node->name() == "__init__" &&
               std::ranges::any_of(find_all(*function.node, Ast::Attribute), [&](const Node* attribute) {
                   return attribute->context == Context::Store && attribute->attr() == name;
               });
    }

    [[nodiscard]] std::vector<const Node*> values_bound_to(const Node& use) const {
        std::vector<const Node*> values;
        for (const Node* node : semantic::own_nodes(*scope_.node)) {
            if (node->context != Context::Store || dotted_name(node) != dotted_name(&use)) continue;
            const Node* binding = node->parent;
            while (binding->is(Ast::Tuple) || binding->is(Ast::List) || binding->is(Ast::Starred))
                binding = binding->parent;
            for (const Field field : {Field::Value, Field::Iter, Field::ContextExpr})
                values.append_range(binding->children(field));
        }
        return values;
    }

    const Diagnostic& error_;
    const std::vector<Site>& suspects_;
    bool corroborated_;
    const Definition& scope_;
    const Node& failing_;
};

}  // namespace

const Site* find_culprit(const ChangedFile& file, const Diagnostic& error, const std::vector<Site>& suspects,
                         bool corroborated) {
    return Tracer(file, error, suspects, corroborated).trace();
}

}  // namespace docent::checks::typing
