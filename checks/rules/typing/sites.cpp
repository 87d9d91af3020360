#include "checks/rules/typing/sites.hpp"

#include <algorithm>
#include <set>

#include "checks/rules/typing/syntax.hpp"

namespace docent::checks::typing {

namespace {

std::vector<Site> sites_in(const Module& module, const ChangedFile& file) {
    std::vector<Site> sites;
    walk(module.root(), [&](const Node& node) {
        if (node.field != Field::Annotation && node.field != Field::Returns) return true;
        const Node& holder = *node.parent;
        Site site{.file = &file, .owner = &module.definition_at(holder.span.begin.line), .annotation = &node};
        if (holder.is(Ast::Arg)) {
            site.kind = Site::Kind::Parameter;
            site.name = holder.arg();
        } else if (holder.is_function()) {
            site.kind = Site::Kind::Result;
            site.name = holder.name();
        } else {
            site.name = holder.child(Field::Target)->last_name();
        }
        sites.push_back(std::move(site));
        return false;
    });
    std::ranges::sort(sites, {}, [](const Site& site) { return site.annotation->span; });
    return sites;
}

/// Overloads are told apart by their order, which a change may upset, so they count as one definition.
auto identity(const Site& site) {
    return std::tuple(site.owner->name, site.label(), shape(*site.annotation));
}

}  // namespace

std::vector<Site> all_sites(const ChangedFile& file) {
    return sites_in(*file.head, file);
}

std::vector<Site> changed_sites(const ChangedFile& file) {
    std::vector<Site> sites = all_sites(file);
    if (!file.base) return sites;
    auto before =
        sites_in(*file.base, file) | std::views::transform(identity) | std::ranges::to<std::multiset>();
    const auto was_there = [&](const Site& site) {
        const auto found = before.find(identity(site));
        return found != before.end() && !before.extract(found).empty();
    };
    std::erase_if(sites, [&](const Site& site) {
        if (file.touched(site.lines())) return false;
        was_there(site);
        return true;
    });
    std::erase_if(sites, was_there);
    return sites;
}

const Site* site_at(const std::vector<Site>& sites, Position at) {
    const auto found =
        std::ranges::find_if(sites, [&](const Site& site) { return site.annotation->span.contains(at); });
    return found == sites.end() ? nullptr : &*found;
}

std::vector<const Node*> type_parts(const Module& module, const Node& annotation) {
    std::vector<const Node*> parts{&annotation};
    std::vector<const Node*> below;
    if (annotation.is(Ast::BinOp) || annotation.is(Ast::List) || annotation.is(Ast::Tuple))
        below = annotation.nodes;
    if (annotation.is(Ast::Subscript)) {
        // Another generic may be an alias of Literal, or give its arguments a meaning of its own.
        const std::string generic = standard_name(module, *annotation.child(Field::Value));
        if (!generic.empty() && generic != "Literal") below = type_arguments(annotation);
        if (generic == "Annotated") below.resize(std::min<std::size_t>(below.size(), 1));
    }
    for (const Node* node : below) parts.append_range(type_parts(module, *node));
    return parts;
}

std::vector<const Node*> type_arguments(const Node& subscript) {
    const Node* slice = subscript.child(Field::Slice);
    return slice->is(Ast::Tuple) ? slice->children(Field::Elts) : std::vector{slice};
}

bool defers_annotations(const ChangedFile& file) {
    return file.is_stub() || file.head->resolve("annotations") == "__future__.annotations";
}

const std::vector<Diagnostic>& errors_in(const rules::Facts& facts, const ChangedFile& file) {
    static const std::vector<Diagnostic> kNone;
    const auto found = facts.typing.files.find(file.path);
    return found == facts.typing.files.end() ? kNone : found->second.errors;
}

}  // namespace docent::checks::typing
