#include "checks/python/syntax/tree_reader.hpp"

#include <algorithm>
#include <ranges>

#include <nlohmann/json.hpp>

namespace docent::checks {

namespace {

using nlohmann::json;

constexpr std::size_t kFirstScalar = 7;

Node node_of(json& row) {
    const auto text = [&](std::size_t at) { return std::move(row.at(at).get_ref<std::string&>()); };
    const auto number = [&](std::size_t at) { return row.at(at).get<int>(); };
    Node node{.kind = text(1), .field = text(2), .span = {{number(3), number(4)}, {number(5), number(6)}}};
    for (std::size_t at = kFirstScalar; at < row.size(); at += 2)
        node.scalars.emplace_back(text(at), text(at + 1));
    return node;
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
            return std::make_shared<Module>(std::move(text), std::deque{Node{.kind = "Module"}},
                                            std::move(error));
        }
        auto nodes = nodes_of(tree.at("rows"));
        return nodes ? std::make_shared<Module>(std::move(text), *std::move(nodes), std::nullopt) : nullptr;
    } catch (const json::exception&) {
        return nullptr;
    }
}

}  // namespace docent::checks
