#include "checks/reach/alterations.hpp"

#include <algorithm>
#include <map>

#include "checks/python/semantic/bindings.hpp"
#include "checks/python/semantic/words.hpp"

namespace docent::checks::reach {
namespace {

using Kind = Alteration::Kind;

constexpr int kMaxLinesShown = 6;
constexpr ShapeOptions kAsItRuns{.annotations = false};

/// One thing that the body of a module or class does to one name.
struct Effect {
    std::string name;
    std::string text;

    auto operator<=>(const Effect&) const = default;
};

using Effects = std::map<Effect, const Node*>;

bool declares_fields(const Definition& owner) {
    return owner.is_class() &&
           (owner.node->child(Field::DecoratorList) != nullptr ||
            std::ranges::any_of(owner.node->children(Field::Bases), [](const Node* base) {
                return base->last_name().ends_with("Model") ||
                       semantic::one_of(base->last_name(), {"NamedTuple", "Struct", "BaseSettings"});
            }));
}

std::string conditions_of(const Node& statement, const Node& owner) {
    std::string text;
    for (const Node* above = statement.parent; above != &owner; above = above->parent) {
        if (above->is(Ast::If)) text += shape(*above->child(Field::Test));
    }
    return text;
}

/// The names that a statement assigns to or, as `register(f)` does, works on.
std::vector<const Node*> subjects_of(const Node& statement) {
    if (statement.is(Ast::Expr)) return find_all(statement, Ast::Name);
    std::vector<const Node*> names;
    for (const Node* part : statement.nodes) {
        if (part->fills(Field::Target, Field::Targets)) names.append_range(find_all(*part, Ast::Name));
    }
    return names;
}

Effects effects_of(const Definition& owner) {
    Effects effects;
    for (const Node* node : semantic::own_nodes(*owner.node)) {
        if (!node->is(Ast::Alias, Ast::Assign, Ast::AnnAssign, Ast::AugAssign, Ast::Delete, Ast::Expr) ||
            under_type_checking(*node))
            continue;
        const std::string text = shape(*node, {.annotations = declares_fields(owner)});
        const auto add = [&](std::string_view name, std::string_view detail) {
            effects.emplace(Effect{std::string(name), conditions_of(*node, *owner.node).append(detail)},
                            node);
        };
        if (node->is(Ast::Alias)) {
            const std::string_view from = node->parent->module();
            if (!semantic::one_of(from, {"typing", "typing_extensions", "collections.abc", "__future__"}))
                add(node->asname().empty() ? semantic::first_part(node->name()) : node->asname(),
                    std::string(from) + text);
            continue;
        }
        for (const Node* name : text.empty() ? std::vector<const Node*>() : subjects_of(*node)) {
            if (name->id() != "__all__") {
                add(name->id(), text);
                continue;
            }
            for (const Node* entry : find_all(*node, Ast::Constant)) add(entry->value(), "__all__");
        }
    }
    return effects;
}

std::string heading_of(const Definition& owner) {
    std::string heading;
    for (const Node* part : owner.node->nodes) {
        if (part->fills(Field::DecoratorList, Field::Keywords)) heading += shape(*part);
        // `Base[T]` is still `Base`.
        if (part->fills(Field::Bases))
            heading += shape(part->is(Ast::Subscript) ? *part->child(Field::Value) : *part);
    }
    return heading;
}

class Comparison {
public:
    Comparison(const ChangedFile& file, std::vector<Alteration>& found) : file_(file), found_(found) {}

    void compare() {
        if (file_.base_path != file_.path) add(Kind::Module, "", {}, true);
        for (const Definition& old : file_.base->definitions()) {
            if (old.inner || under_type_checking(*old.node)) continue;
            if (old.is_function() && old.has_decorator("overload")) continue;
            const Definition* now = file_.head->find(old.key);
            const Kind kind = old.is_class() ? Kind::Class : Kind::Function;
            if (old.parent == nullptr) {
                compare_tops(old, file_.head->definitions().front());
            } else if (now == nullptr || now->is_class() != old.is_class()) {
                add(kind, old.name, where_was(old.lines), true);
            } else if (old.is_class()) {
                compare_classes(old, *now);
            } else if (shape(*old.node, kAsItRuns) != shape(*now->node, kAsItRuns)) {
                add(kind, old.name, written_in(*now));
            }
        }
    }

private:
    /// A new name at the top breaks nobody, unless importing it does.
    void compare_tops(const Definition& old, const Definition& now) {
        const Effects before = effects_of(old);
        const Effects after = effects_of(now);
        const semantic::Bindings known = semantic::own_bindings(*old.node);
        const auto kind_of = [](const Effect& effect, const Node* node) {
            return effect.name == "*" ? Kind::Module : node->is(Ast::Alias) ? Kind::Import : Kind::Value;
        };
        for (const auto& [effect, node] : after) {
            if (!before.contains(effect) && known.contains(effect.name) && !effect.text.ends_with("__all__"))
                add(kind_of(effect, node), effect.name, written_in(node->span.lines()));
            if (!known.contains(effect.name) && imports_own_module(*node)) {
                add(Kind::Import, effect.name, written_in(node->span.lines()));
                std::ranges::find(found_, file_.module.dotted + "." + effect.name, &Alteration::symbol)
                    ->added = true;
            }
        }
        for (const auto& [effect, node] : before) {
            if (!after.contains(effect) && known.contains(effect.name))
                add(kind_of(effect, node), effect.name, where_was(node->span.lines()), true);
        }
    }

    [[nodiscard]] bool imports_own_module(const Node& alias) const {
        const auto import = std::ranges::find(file_.head->imports(), &alias, &Import::alias);
        return import != file_.head->imports().end() &&
               (import->module.starts_with('.') ||
                semantic::first_part(import->module) == semantic::first_part(file_.module.dotted));
    }

    void compare_classes(const Definition& old, const Definition& now) {
        const auto altered = [&](LineRange lines) { add(Kind::Class, old.name, lines); };
        if (heading_of(old) != heading_of(now)) altered(written_in(now.lines));
        const Effects before = effects_of(old);
        const Effects after = effects_of(now);
        for (const auto& [effect, node] : after) {
            if (!before.contains(effect)) altered(written_in(node->span.lines()));
        }
        for (const auto& [effect, node] : before) {
            if (!after.contains(effect)) altered(where_was(node->span.lines()));
        }
        for (const Definition& member : file_.head->definitions()) {
            if (member.parent != &now || file_.before(member) != nullptr || member.has_decorator("overload"))
                continue;
            if (now.node->child(Field::Bases) != nullptr || member.name.ends_with("__"))
                altered(written_in(member.lines));
        }
    }

    void add(Kind kind, const std::string& name, LineRange lines, bool removed = false) {
        const bool is_whole = kind == Kind::Module;
        const std::string symbol = is_whole ? file_.module.dotted : file_.module.dotted + "." + name;
        if (std::ranges::contains(found_, symbol, &Alteration::symbol)) return;
        lines.first = std::clamp(lines.first, 1, std::max(1, file_.head->text().line_count()));
        lines.last = std::clamp(lines.last, lines.first, lines.first + kMaxLinesShown - 1);
        found_.push_back({kind, file_.base_path, file_.path, is_whole ? "" : name, symbol, lines, removed});
    }

    static LineRange head_lines(const Hunk& hunk) {
        return {hunk.head_first, hunk.head_first + std::max(hunk.head_count - 1, 0)};
    }

    [[nodiscard]] std::optional<LineRange> first_hunk_in(LineRange lines) const {
        for (const Hunk& hunk : file_.hunks) {
            const LineRange written = head_lines(hunk);
            if (written.overlaps(lines))
                return LineRange{std::max(written.first, lines.first), std::min(written.last, lines.last)};
        }
        return std::nullopt;
    }

    [[nodiscard]] LineRange written_in(LineRange lines) const {
        return first_hunk_in(lines).value_or(LineRange{lines.first, lines.first});
    }

    /// The code is likelier to matter than the signature or the docstring.
    [[nodiscard]] LineRange written_in(const Definition& function) const {
        const int code = function.docstring != nullptr ? function.docstring->span.end.line + 1
                                                       : function.node->child(Field::Body)->span.begin.line;
        if (code > function.lines.last) return written_in(function.lines);
        return first_hunk_in({code, function.lines.last}).value_or(written_in(function.lines));
    }

    [[nodiscard]] LineRange where_was(LineRange lines) const {
        for (const Hunk& hunk : file_.hunks) {
            if (hunk.base_count > 0 &&
                lines.overlaps({hunk.base_first, hunk.base_first + hunk.base_count - 1}))
                return head_lines(hunk);
        }
        const int line = file_.head_line(lines.first).value_or(1);
        return {line, line};
    }

    const ChangedFile& file_;
    std::vector<Alteration>& found_;
};

}  // namespace

std::vector<Alteration> alterations_of(const Change& change) {
    std::vector<Alteration> found;
    for (const ChangedFile& file : change.files) {
        if (file.base && !file.is_stub()) Comparison(file, found).compare();
    }
    for (const PathChange& path : change.paths) {
        if (!path.path.empty() || !path.base_path.ends_with(".py")) continue;
        found.push_back({.kind = Kind::Module,
                         .base_path = path.base_path,
                         .symbol = change.base->module_name(path.base_path).dotted,
                         .removed = true});
    }
    return found;
}

}  // namespace docent::checks::reach
