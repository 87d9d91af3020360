#include "checks/rules/annotations/code_diff.hpp"

#include <algorithm>
#include <span>

#include <absl/strings/str_cat.h>

#include "checks/python/semantic/bindings.hpp"
#include "checks/python/semantic/signature.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/rules/annotations/runtime_shape.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;
using Nodes = std::span<const Node* const>;

bool is_block(Field field) {
    return one_of(field, {Field::Body, Field::Orelse, Field::Finalbody, Field::Handlers, Field::Cases});
}

LineRange lines_of(Nodes statements) {
    const Node* decorator = statements.front()->child(Field::DecoratorList);
    return {(decorator != nullptr ? decorator : statements.front())->span.begin.line,
            statements.back()->span.end.line};
}

std::vector<std::string> shapes_of(const Module& module, Nodes statements) {
    std::vector<std::string> shapes;
    for (const Node* statement : statements) shapes.push_back(runtime_shape(module, *statement));
    return shapes;
}

/// The fewest items to skip in each list for them to start alike again, or else all of both.
std::pair<std::size_t, std::size_t> resynchronise(std::span<const std::string> left,
                                                  std::span<const std::string> right) {
    std::pair best{left.size(), right.size()};
    for (std::size_t i = 0; i < left.size() && i < best.first + best.second; ++i) {
        const auto j = static_cast<std::size_t>(std::ranges::find(right, left[i]) - right.begin());
        if (j < right.size() && i + j < best.first + best.second) best = {i, j};
    }
    return best;
}

/// In source order, `self` too.
std::vector<const Node*> arguments_of(const Definition& function) {
    std::vector<const Node*> found = function.node->child(Field::Args)->nodes;
    std::erase_if(found, [](const Node* node) { return !node->is(Ast::Arg); });
    std::ranges::sort(found, {}, [](const Node* node) { return node->span.begin; });
    return found;
}

/// The head's annotation of a parameter of the base. One that was renamed is known by its place.
const Node* annotation_for(const Node& old, const Definition& before, const Definition& after) {
    const auto name_of = [](const Node* node) { return node->arg(); };
    const auto earlier = arguments_of(before);
    const auto now = arguments_of(after);
    auto match = std::ranges::find(now, name_of(&old), name_of);
    if (match == now.end() && now.size() == earlier.size())
        match = now.begin() + (std::ranges::find(earlier, &old) - earlier.begin());
    return match == now.end() ? nullptr : (*match)->child(Field::Annotation);
}

/// Whether the constructor sets a declared attribute before anything can read it, and nothing reads the
/// class's.
bool is_always_set(const Module& module, const Node& declaration) {
    const Node& owner = *declaration.parent;
    const std::string_view name = declaration.child(Field::Target)->id();
    if (!owner.is(Ast::ClassDef) || owner.child(Field::DecoratorList) != nullptr) return false;
    const auto is_read_from_class = [&](const Node* use) {
        const std::string holder = dotted_name(use->child(Field::Value));
        return use->attr() == name &&
               (holder == owner.name() || holder == "cls" || holder.ends_with("__class__"));
    };
    const Node* constructor = semantic::class_member(owner, "__init__");
    if (constructor == nullptr ||
        std::ranges::any_of(find_all(module.root(), Ast::Attribute), is_read_from_class))
        return false;
    for (const Node* statement : constructor->children(Field::Body)) {
        auto uses = find_all(*statement, Ast::Attribute);
        std::erase_if(uses, [&](const Node* use) { return use->attr() != name; });
        if (std::ranges::contains(uses, Context::Load, &Node::context) ||
            !find_all(*statement, Ast::Return).empty())
            return false;
        if (!uses.empty()) return statement->is(Ast::Assign, Ast::AnnAssign);
    }
    return false;
}

class Comparison {
public:
    explicit Comparison(const ChangedFile& file) : base_(*file.base), head_(*file.head) {}

    std::vector<Alteration> run(const Definition& before, const Definition& after) {
        if (after.parent != nullptr) compare_headers(before, after);
        compare_blocks(*before.node, *after.node, Field::Body);
        return std::move(found_);
    }

private:
    [[nodiscard]] bool same(const Node& old, const Node& now) const {
        return runtime_shape(base_, old) == runtime_shape(head_, now);
    }

    [[nodiscard]] bool same(Nodes old, Nodes now) const {
        return std::ranges::equal(old, now,
                                  [&](const Node* left, const Node* right) { return same(*left, *right); });
    }

    void replaced(const Node& old, const Node& now) {
        const std::string text(base_.source(old));
        found_.push_back({now.span.lines(), text, std::string(head_.source(now)), Splice{now.span, text}});
    }

    /// The base's decorators and `def` line, with the annotations that the head has.
    [[nodiscard]] std::string annotated_header(const Definition& before, const Definition& after) const {
        const Text& text = base_.text();
        std::string result;
        Position copied{before.lines.first, 0};
        for (const Node* old : arguments_of(before)) {
            const Node* annotation = annotation_for(*old, before, after);
            if (annotation == nullptr) continue;
            absl::StrAppend(&result, text.slice({copied, old->span.begin}), old->arg(), ": ",
                            head_.source(*annotation));
            copied = old->span.end;
            if (text.str()[text.offset(copied)] != '=') continue;
            result += " = ";
            ++copied.column;
        }
        const Header line = header(base_, before);
        absl::StrAppend(&result, text.slice({copied, line.closing.value_or(line.span.end)}));
        const Node* returns = after.node->child(Field::Returns);
        return returns == nullptr ? result : absl::StrCat(result, " -> ", head_.source(*returns));
    }

    void compare_headers(const Definition& before, const Definition& after) {
        const auto outline = [](const Definition& definition) {
            std::vector<std::string> names;
            if (!definition.is_function()) return names;
            for (const Node* node : definition.node->child(Field::Args)->nodes) {
                if (node->is(Ast::Arg)) names.push_back(absl::StrCat(node->field, " ", node->arg()));
            }
            return names;
        };
        if (outline(before) != outline(after) ||
            !same(running_trimmings(*before.node), running_trimmings(*after.node))) {
            const Span old{{before.lines.first, 0}, header(base_, before).span.end};
            const Span now{{after.lines.first, 0}, header(head_, after).span.end};
            found_.push_back(
                {now.lines(), std::string(base_.text().slice(old)), std::string(head_.text().slice(now))});
            if (after.is_function()) found_.back().restore = Splice{now, annotated_header(before, after)};
            return;
        }
        if (!after.is_function()) return;
        for (const Parameter& now : parameters(after)) {
            if (const auto old = parameter(before, now.name)) compare_defaults(*old, now);
        }
    }

    void compare_defaults(const Parameter& old, const Parameter& now) {
        const Position end = now.node->span.end;
        if (old.fallback != nullptr && now.fallback != nullptr) {
            if (!same(*old.fallback, *now.fallback)) replaced(*old.fallback, *now.fallback);
        } else if (old.fallback != nullptr) {
            const std::string value(base_.source(*old.fallback));
            const bool annotated = now.annotation != nullptr;
            found_.push_back({now.node->span.lines(), value, "",
                              Splice{{end, end}, (annotated ? " = " : "=") + value}, std::string(now.name)});
        } else if (now.fallback != nullptr) {
            const Span added{end, now.fallback->span.end};
            found_.push_back({added.lines(), "",
                              std::string(head_.text().slice({now.node->span.begin, added.end})),
                              Splice{added, ""}});
        }
    }

    void compare_blocks(const Node& old_owner, const Node& new_owner, Field field) {
        const auto old = running_statements(base_, old_owner, field);
        const auto now = running_statements(head_, new_owner, field);
        const auto old_shapes = shapes_of(base_, old);
        const auto new_shapes = shapes_of(head_, now);
        for (std::size_t i = 0, j = 0; i < old.size() || j < now.size(); ++i, ++j) {
            const auto [removed, added] =
                resynchronise(std::span(old_shapes).subspan(i), std::span(new_shapes).subspan(j));
            const Nodes gone = Nodes(old).subspan(i, removed);
            const Nodes come = Nodes(now).subspan(j, added);
            i += removed;
            j += added;
            if (removed == added) {
                for (std::size_t k = 0; k < added; ++k) compare_statements(*gone[k], *come[k]);
            } else if (added > 0) {
                rewritten(gone, come);
            } else {
                deleted(gone, new_owner, field, j < now.size() ? now[j] : nullptr);
            }
            if (i == old.size() || j == now.size()) break;
        }
    }

    void compare_statements(const Node& old, const Node& now) {
        const bool assigns = old.is(Ast::Assign, Ast::AnnAssign) && now.is(Ast::Assign, Ast::AnnAssign);
        if (assigns && same(*old.nodes.front(), *now.nodes.front()) &&
            !same(*old.nodes.back(), *now.nodes.back())) {
            replaced(*old.nodes.back(), *now.nodes.back());
            return;
        }
        const auto head_of = [](const Node& statement) {
            std::vector<const Node*> parts = statement.nodes;
            std::erase_if(parts, [](const Node* part) { return is_block(part->field); });
            return parts;
        };
        const auto old_head = head_of(old);
        const auto new_head = head_of(now);
        const bool is_compound = old_head.size() < old.nodes.size();
        if (!is_compound || !old.is(now.kind) || old.leaves != now.leaves ||
            old_head.size() != new_head.size()) {
            const std::array pair{&old, &now};
            rewritten(Nodes(pair).first(1), Nodes(pair).last(1));
            return;
        }
        for (std::size_t i = 0; i < new_head.size(); ++i) {
            if (!same(*old_head[i], *new_head[i])) replaced(*old_head[i], *new_head[i]);
        }
        for (const Field field :
             {Field::Body, Field::Handlers, Field::Cases, Field::Orelse, Field::Finalbody})
            compare_blocks(old, now, field);
    }

    void rewritten(Nodes gone, Nodes come) {
        const LineRange lines = lines_of(come);
        const std::string before(gone.empty() ? "" : base_.text().slice(whole_lines(lines_of(gone))));
        // Putting back a whole definition would undo its annotations too.
        const bool defines = std::ranges::any_of(
            come, [](const Node* node) { return node->is_function() || node->is(Ast::ClassDef); });
        Alteration alteration{defines ? LineRange{lines.first, lines.first} : lines, before,
                              std::string(head_.text().slice(whole_lines(lines)))};
        if (!defines) alteration.restore = Splice{whole_lines(lines), before};
        found_.push_back(std::move(alteration));
    }

    /// `next` is the statement that now follows the gap, if one does.
    void deleted(Nodes gone, const Node& owner, Field field, const Node* next) {
        const auto block = owner.children(field);
        while (!gone.empty() && lost_its_value(*gone.front(), block)) gone = gone.subspan(1);
        if (gone.empty()) return;
        const int last = block.empty() ? owner.span.end.line : block.back()->span.end.line;
        const int line = next != nullptr ? lines_of(Nodes(&next, 1)).first : last + 1;
        const std::string before(base_.text().slice(whole_lines(lines_of(gone))));
        const int shown = std::max(1, std::min(line, last));
        found_.push_back({{shown, shown}, before, "", Splice{{{line, 0}, {line, 0}}, before}});
    }

    /// Reports `x = 1` that has become `x: int`.
    bool lost_its_value(const Node& old, const std::vector<const Node*>& block) {
        if (!old.is(Ast::Assign, Ast::AnnAssign)) return false;
        const auto bare = std::ranges::find_if(block, [&](const Node* now) {
            return now->is(Ast::AnnAssign) && now->child(Field::Value) == nullptr &&
                   same(*old.nodes.front(), *now->nodes.front());
        });
        if (bare == block.end()) return false;
        // `x = int` was a mistyped colon.
        if (same(*old.child(Field::Value), *(*bare)->child(Field::Annotation))) return true;
        if (is_always_set(head_, **bare)) return true;
        const Span span = (*bare)->span;
        const std::string value(base_.source(*old.child(Field::Value)));
        found_.push_back({span.lines(), value, "", Splice{{span.end, span.end}, " = " + value},
                          dotted_name(old.nodes.front())});
        return true;
    }

    const Module& base_;
    const Module& head_;
    std::vector<Alteration> found_;
};

}  // namespace

std::vector<Alteration> alterations(const ChangedFile& file, const Definition& before,
                                    const Definition& after) {
    return Comparison(file).run(before, after);
}

}  // namespace docent::checks::rules::annotations
