// A changed file with its names resolved, and which of its annotations are the change's own.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "checks/python/semantic/signature.hpp"
#include "checks/python/types/scope.hpp"
#include "checks/rules/rule.hpp"

namespace docent::checks::rules::annotations {

class ReviewedFile {
public:
    ReviewedFile(const Facts& all_facts, const ChangedFile& changed, evidence::Scopes& head,
                 evidence::Scopes& base);

    const Facts& facts;
    const ChangedFile& file;
    const Module& module;
    const evidence::Scope& scope;

    /// The functions and methods whose signatures the change wrote a line of.
    [[nodiscard]] std::vector<const Definition*> written_functions() const;
    /// Whether the change gave it its type. Respelling `Optional[int]` or re-wrapping the line does not
    /// count.
    [[nodiscard]] bool typed(const Definition& function, const semantic::Parameter& parameter) const;
    [[nodiscard]] bool typed_result(const Definition& function) const;

    /// Whether the change wrote any annotation here.
    [[nodiscard]] bool is_annotated() const;
    /// Whether it set out to annotate the file: it is new, or functions that it had got their first types.
    [[nodiscard]] bool is_being_annotated() const;

private:
    [[nodiscard]] bool differs(const Node* annotation, const Node* earlier) const;

    evidence::Scopes& base_;
};

/// Runs a check on each changed file, and fills in the remarks' path.
template <auto check>
std::vector<Remark> per_file(const Facts& facts) {
    evidence::Scopes head(*facts.change.head);
    evidence::Scopes base(*facts.change.base);
    std::vector<Remark> remarks;
    for (const ChangedFile& file : facts.change.files) {
        for (Remark& remark : check(ReviewedFile(facts, file, head, base))) {
            remark.path = file.path;
            remarks.push_back(std::move(remark));
        }
    }
    return remarks;
}

[[nodiscard]] bool is_test_file(std::string_view path);

/// The annotations of a function's parameters and result.
[[nodiscard]] std::vector<const Node*> annotations_of(const Definition& function);
/// Whether a parameter or the result has an annotation that the base's version of the function lacks.
[[nodiscard]] bool gained_annotations(const ChangedFile& file, const Definition& function);

}  // namespace docent::checks::rules::annotations
