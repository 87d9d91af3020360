#include "checks/python/syntax/tree_reader.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>

namespace docent::checks {

namespace {

using nlohmann::json;

constexpr std::size_t kFirstLeaf = 7;

/// By its name in lower case without underscores. Throws for any other.
template <typename Enum>
Enum named(const std::string& name) {
    static const auto kValues = [] {
        std::unordered_map<std::string, Enum> values;
        for (const std::string_view each : absl::StrSplit(names_of(Enum{}), ", "))
            values.emplace(absl::AsciiStrToLower(each), static_cast<Enum>(values.size()));
        return values;
    }();
    return kValues.at(name);
}

Position position_in(const json& row, std::size_t at) {
    return {row.at(at).get<int>(), row.at(at + 1).get<int>()};
}

Node node_of(json& row) {
    const auto text = [&](std::size_t at) -> std::string& { return row.at(at).get_ref<std::string&>(); };
    Node node{.kind = named<Ast>(text(1)),
              .field = named<Field>(text(2)),
              .span = {position_in(row, 3), position_in(row, 5)}};
    for (std::size_t at = kFirstLeaf; at < row.size(); at += 2) {
        const Leaf leaf = named<Leaf>(text(at));
        std::string& value = text(at + 1);
        if (leaf == Leaf::Ctx) {
            node.context = named<Context>(value);
            continue;
        }
        if (leaf == Leaf::Op || (leaf == Leaf::Ops && !value.contains(','))) node.op = named<Op>(value);
        node.leaves.emplace_back(leaf, std::move(value));
    }
    return node;
}

std::vector<Token> tokens_of(const json& rows) {
    std::vector<Token> tokens;
    for (const json& row : rows) tokens.push_back({row.at(0).get<Token::Kind>(), position_in(row, 1)});
    return tokens;
}

/// A node with no position spans its children or, having none, sits where its parent starts.
void fill_spans(std::deque<Node>& nodes) {
    for (Node& node : std::views::reverse(nodes)) {
        if (node.span.begin.line != 0) continue;
        for (const Node* child : node.nodes) {
            if (child->span.begin.line == 0) continue;
            node.span.begin =
                node.span.begin.line == 0 ? child->span.begin : std::min(node.span.begin, child->span.begin);
            node.span.end = std::max(node.span.end, child->span.end);
        }
    }
    for (Node& node : nodes) {
        if (node.span.begin.line != 0) continue;
        node.span.begin = node.span.end = node.parent != nullptr ? node.parent->span.begin : Position{};
    }
}

std::optional<std::deque<Node>> nodes_of(json& rows) {
    std::deque<Node> nodes;
    std::vector<Node*> ancestors;
    for (json& row : rows) {
        const auto depth = row.at(0).get<std::size_t>();
        if (depth > ancestors.size() || (depth == 0) != nodes.empty()) return std::nullopt;
        ancestors.resize(depth);
        Node& node = nodes.emplace_back(node_of(row));
        if (depth > 0) {
            node.parent = ancestors.back();
            ancestors.back()->nodes.push_back(&node);
        }
        ancestors.push_back(&node);
    }
    if (nodes.empty()) return std::nullopt;
    fill_spans(nodes);
    return nodes;
}

}  // namespace

ModulePtr read_tree(Text text, std::string_view json_text) {
    try {
        json tree = json::parse(json_text);
        if (tree.contains("error")) {
            SyntaxError error{{tree.at("line").get<int>(), tree.at("column").get<int>()},
                              tree.at("error").get<std::string>()};
            return std::make_shared<Module>(std::move(text), std::deque<Node>(1), std::vector<Token>(),
                                            std::move(error));
        }
        auto nodes = nodes_of(tree.at("rows"));
        return nodes ? std::make_shared<Module>(std::move(text), *std::move(nodes),
                                                tokens_of(tree.at("tokens")), std::nullopt)
                     : nullptr;
    } catch (const std::exception&) {
        return nullptr;
    }
}

}  // namespace docent::checks
