// One parsed Python file or snippet.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "checks/python/syntax/node.hpp"

namespace docent::checks {

/// The module itself, a class or a function.
struct Definition {
    std::string name;  ///< "Graph.add_node", "outer.inner", or "" for the module.
    /// Finds the same definition in another version of the file. It is the name, plus "#setter",
    /// "#deleter" or "#overload", and "#2" where several still share one.
    std::string key;
    const Node* node = nullptr;
    const Definition* parent = nullptr;
    const Node* docstring = nullptr;  ///< The Constant.
    LineRange lines;                  ///< Decorators included.
    bool inner = false;               ///< Somewhere inside a function.

    [[nodiscard]] bool is_class() const { return node->is(Ast::ClassDef); }
    [[nodiscard]] bool is_function() const { return node->is_function(); }
    /// By its last dotted part, called or not: "setter" for `@size.setter`.
    [[nodiscard]] bool has_decorator(std::string_view last_part) const;
};

/// One name that an import statement binds, anywhere in the file.
struct Import {
    std::string bound;   ///< "np" for `import numpy as np`, "os" for `import os.path`, "*" for a star.
    std::string module;  ///< With its leading dots, if relative.
    std::string name;    ///< Empty for a plain `import`.
    const Node* statement = nullptr;
    const Node* alias = nullptr;
};

/// What Python's tokenizer sees and the tree leaves out. Punctuation counts only outside all brackets.
struct Token {
    enum class Kind { Comment, ClosingParenthesis, Colon };  ///< Numbered as in probe/syntax.py.
    Kind kind;
    Position at;
};

struct Comment {
    Position at;
    std::string_view text;  ///< From the hash to the end of the line.
};

/// Line 0 means that the text may be valid, but is nested more deeply than docent reads.
struct SyntaxError {
    Position at;
    std::string message;
};

/// Immutable, and safe to share between threads. One that does not parse has an empty tree.
class Module {
public:
    /// `nodes` starts with the Module node.
    Module(Text text, std::deque<Node> nodes, std::vector<Token> tokens, std::optional<SyntaxError> error);
    Module(const Module&) = delete;
    Module& operator=(const Module&) = delete;

    [[nodiscard]] const Text& text() const { return text_; }
    [[nodiscard]] const Node& root() const { return nodes_.front(); }
    [[nodiscard]] const std::optional<SyntaxError>& error() const { return error_; }
    [[nodiscard]] std::string_view source(const Node& node) const { return text_.slice(node.span); }

    /// In source order, the module first.
    [[nodiscard]] const std::deque<Definition>& definitions() const { return definitions_; }
    [[nodiscard]] const Definition* find(std::string_view key) const;
    /// The innermost one; the module at the least.
    [[nodiscard]] const Definition& definition_at(int line) const;

    [[nodiscard]] const std::vector<Import>& imports() const { return imports_; }
    /// A dotted name with its imported head spelt out: "typing.List" for `t.List`. Others stay as they are.
    [[nodiscard]] std::string resolve(std::string_view dotted) const;

    /// Those from that position on.
    [[nodiscard]] std::span<const Token> tokens(Position from) const;
    [[nodiscard]] std::vector<Comment> comments(LineRange lines) const;

private:
    void index(const Node& node, const Definition& owner);

    Text text_;
    std::deque<Node> nodes_;
    std::vector<Token> tokens_;
    std::optional<SyntaxError> error_;
    std::deque<Definition> definitions_;
    std::map<std::string, const Definition*, std::less<>> by_key_;
    std::vector<Import> imports_;
};

using ModulePtr = std::shared_ptr<const Module>;

}  // namespace docent::checks
