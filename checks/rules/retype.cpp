#include "checks/rules/retype.hpp"

#include "checks/python/types/annotation_text.hpp"

namespace docent::checks::rules {

using evidence::Scope;
using evidence::Type;

namespace {

/// Each may cost a run of the checker.
constexpr std::size_t kMaxFallbacks = 3;

}  // namespace

std::optional<Proposal> retype(const Scope& scope, const Node& annotation, const Type& type) {
    const Module& module = scope.module();
    auto written = write_annotation(type, scope, annotation.span.begin.line);
    const std::string_view old = module.source(annotation);
    if (!written || written->text == old) return std::nullopt;
    // The `str` of `str | None` and the `list[` of `list[float]` stay, for another rule's fix to replace.
    const std::string_view head = old.substr(0, old.contains('[') ? old.find('[') + 1 : old.size());
    const bool keeps_head =
        written->text.starts_with(old.contains('[') ? std::string(head) : std::string(head) + " |");
    const std::size_t kept = keeps_head ? head.size() : 0;
    const Text& text = module.text();
    const Span span{text.position(text.offset(annotation.span.begin) + kept), annotation.span.end};
    return Proposal{.splices = {{span, written->text.substr(kept)}}, .imports = std::move(written->imports)};
}

void add_retypings(Remark& remark, const Scope& scope, const Node& annotation, const std::vector<Type>& types,
                   const std::function<Message(const Type&)>& wording) {
    for (const Type& type : types) {
        if (auto proposal = retype(scope, annotation, type);
            proposal && remark.fallbacks.size() < kMaxFallbacks)
            remark.fallbacks.push_back({wording(type), *std::move(proposal)});
    }
}

}  // namespace docent::checks::rules
