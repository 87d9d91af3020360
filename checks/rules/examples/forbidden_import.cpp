// forbidden-import: an example imports a module that the configuration bans.
#include <algorithm>

#include "checks/examples/names.hpp"
#include "checks/rules/examples/example.hpp"

namespace docent::checks::rules {
namespace {

bool is_used(const Module& code, const Import& import) {
    // `import a.b` binds `a`, which the example may use for other things than `a.b`.
    const bool by_path = import.name.empty() && import.alias->asname().empty();
    const std::string& name = by_path ? import.module : import.bound;
    bool used = name == "*";
    walk(code.root(), [&](const Node& node) {
        used = used || dotted_name(&node) == name;
        return !used;
    });
    return used;
}

std::optional<Splice> removal(const Example& example, const Import& import) {
    const examples::Block& block = example.block;
    const std::size_t index = block.statement_at(import.statement->span.begin);
    const std::vector<const Node*> aliases = import.statement->children(Field::Names);
    if (aliases.size() == 1) {
        if (example.node_of(index) != import.statement) return std::nullopt;
        return example.remove_lines(block.statements[index].first, block.statements[index].output);
    }
    const auto alias = std::ranges::find(aliases, import.alias);
    const Span span = alias == aliases.begin() ? Span{alias[0]->span.begin, alias[1]->span.begin}
                                               : Span{alias[-1]->span.end, alias[0]->span.end};
    return Splice{{block.origin(span.begin), block.origin(span.end)}, ""};
}

void check_forbidden_import(const Example& example, Remarks& remarks) {
    if (example.code() == nullptr) return;
    for (const Import& import : example.code()->imports()) {
        const auto ban = ban_on(import, example.conventions());
        if (!ban) continue;
        const bool used = is_used(*example.code(), import);
        const std::size_t line = example.block.line_at(import.alias->span.begin);
        Remark remark = example.remark(
            line, line + 1, {used ? "forbidden_import.used" : "forbidden_import.unused", {{"module", *ban}}});
        remark.subject = import.module + " " + import.name;
        if (!used) remark.proposal = propose({removal(example, import)});
        remarks.push_back(std::move(remark));
    }
}

}  // namespace

Rule forbidden_import() {
    return {.name = "forbidden-import",
            .severity = Severity::Error,
            .check = on_edited<check_forbidden_import>,
            .outranks = {"example-raises", "example-fails-mypy", "example-undefined-name"}};
}

}  // namespace docent::checks::rules
