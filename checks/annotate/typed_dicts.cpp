#include "checks/annotate/typed_dicts.hpp"

#include <algorithm>

#include <absl/strings/str_cat.h>

#include "checks/fixes/plan.hpp"
#include "checks/python/types/annotation_text.hpp"
#include "checks/python/types/records.hpp"
#include "checks/python/types/type_text.hpp"

namespace docent::checks::annotating {
namespace {

using namespace evidence;

class Declarer {
public:
    explicit Declarer(const Scope& scope) : scope_(scope) {}

    /// Has these annotations name one new class, unless the type of a key is unknown.
    void declare(const Record& record, const std::vector<const Node*>& annotations, std::string name,
                 const Definition& function) {
        const Type dict = without_none(read_annotation(scope_, *annotations.front()));
        const Type any_value = dict.arguments.size() == 2 ? dict.arguments.back() : Type{};
        std::string fields;
        std::vector<NeededImport> imports;
        for (const Record::Key& key : record.keys) {
            const Type& type = key.type.known() || any_value.is("|") ? key.type : any_value;
            const auto text = write_annotation(type, scope_, function.lines.first);
            if (!text) return;
            absl::StrAppend(&fields, "        ", key.name, ": ", text->text, "\n");
            imports.append_range(text->imports);
        }
        if (is_taken(name)) name = record_name(function.node->name()) + name.substr(1);
        if (is_taken(name)) return;
        names_.insert(name);
        absl::StrAppend(&classes_, "\n    class ", name,
                        record.total ? "(TypedDict):\n" : "(TypedDict, total=False):\n", fields);
        proposal_.imports.append_range(imports);
        for (const Node* annotation : annotations) {
            const bool optional = allows_none(read_annotation(scope_, *annotation));
            proposal_.splices.push_back({annotation->span, optional ? name + " | None" : name});
        }
    }

    Result<std::string> bytes() && {
        const Module& module = scope_.module();
        if (classes_.empty()) return module.text().encode_with({});
        proposal_.imports.append_range(
            std::array{NeededImport{"typing", "TYPE_CHECKING"}, NeededImport{"typing", "TypedDict"}});
        const auto body = module.root().children(Field::Body);
        const auto guard = std::ranges::find_if(body, [](const Node* each) {
            return is_type_checking_block(*each) && each->child(Field::Orelse) == nullptr;
        });
        const auto last_import = std::ranges::find_last_if(
            body, [](const Node* each) { return each->is(Ast::Import, Ast::ImportFrom); });
        const Position after{(guard != body.end() ? *guard : last_import.front())->span.end.line + 1, 0};
        proposal_.splices.push_back(
            {{after, after}, guard != body.end() ? classes_ : "\nif TYPE_CHECKING:\n" + classes_});
        const auto fix = fixes::plan(scope_.path(), module, {{.proposal = &proposal_}}, {}).front();
        return module.text().encode_with(fix ? fix->edits : std::vector<Edit>());
    }

private:
    [[nodiscard]] bool is_taken(const std::string& name) const {
        return names_.contains(name) || scope_.binds(name);
    }

    const Scope& scope_;
    std::set<std::string> names_;
    std::string classes_;
    Proposal proposal_;
};

}  // namespace

Result<std::string> with_typed_dicts(const Scope& scope, const Module& original,
                                     const std::set<std::string>& spared) {
    const auto written = [&](const Definition& function, const Parameter& given) {
        return given.annotation != nullptr &&
               parameter(*original.find(function.key), given.name)->annotation == nullptr;
    };
    Declarer declarer(scope);
    for (const Definition& function : scope.module().definitions()) {
        const Definition* before = original.find(function.key);
        if (!function.is_function() || before == nullptr || !is_public(scope.module(), function) ||
            is_setter(function) || spared.contains(function.key))
            continue;
        const Subject subject = subject_of(scope, function);
        for (const Parameter& given : parameters(function)) {
            if (const auto record =
                    written(function, given) ? parameter_record(subject, given) : std::nullopt)
                declarer.declare(*record, {given.annotation}, record_name(given.name), function);
        }
        std::vector<const Node*> places = function.node->children(Field::Returns);
        if (places.empty() || before->node->child(Field::Returns) != nullptr) continue;
        // A property takes what it gives.
        if (const Definition* setter = setter_of(scope.module(), function); setter != nullptr) {
            if (spared.contains(setter->key) || !written(*setter, parameters(*setter).front())) continue;
            places.push_back(parameters(*setter).front().annotation);
        }
        if (const auto record = result_record(subject))
            declarer.declare(*record, places, record_name(function.node->name()), function);
    }
    return std::move(declarer).bytes();
}

}  // namespace docent::checks::annotating
