#include "service/config/yaml_tree.hpp"

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

#include <re2/re2.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include "service/config/punctuation.hpp"
#include "service/config/yaml.hpp"

namespace docent::config {

namespace {

using Kind = YamlNode::Kind;

/// A text counts as one more value for each so many bytes, so that aliases cannot multiply a long one.
constexpr std::size_t kBytesPerValue = 64;

[[noreturn]] void refuse(std::string key, int line, std::map<std::string, std::string> args = {}) {
    args["line"] = std::to_string(line);
    throw YamlMistake{{.key = std::move(key), .args = std::move(args)}};
}

void refuse_repeated_keys(const YamlNode& map) {
    std::map<std::string_view, int> lines;
    for (std::size_t i = 0; i < map.children.size(); i += 2) {
        const YamlNode& key = *map.children[i];
        const auto [earlier, is_new] = lines.emplace(key.text, key.line);
        if (is_new || key.kind != Kind::Scalar) continue;
        refuse("config.repeated-key", key.line,
               {{"key", key.text}, {"first", std::to_string(earlier->second)}});
    }
}

class TreeBuilder : public YAML::EventHandler {
public:
    [[nodiscard]] std::shared_ptr<const YamlNode> root() const { return root_; }

    void OnDocumentStart(const YAML::Mark& mark) override {
        // At a stray comma the parser makes empty documents for ever.
        if (std::exchange(document_at_, mark.pos) == mark.pos)
            throw YAML::ParserException(mark, "unexpected character");
    }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        // The parser marks a missing value with the place of whatever comes next.
        const bool follows_key = !open_.empty() && open_.back().node.kind == Kind::Map &&
                                 open_.back().node.children.size() % 2 == 1;
        begin({.line = follows_key ? open_.back().node.children.back()->line : mark.line + 1}, anchor);
        end();
    }

    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& text) override {
        begin({.kind = Kind::Scalar, .line = mark.line + 1, .text = text}, anchor);
        end();
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto target = anchors_.find(anchor);
        // An anchor that is still open would hold itself.
        count(target == anchors_.end() ? kMaxYamlValues : target->second.values, mark.line + 1);
        attach(target->second.node);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        begin({.kind = Kind::List, .line = mark.line + 1}, anchor);
    }
    void OnSequenceEnd() override { end(); }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        begin({.kind = Kind::Map, .line = mark.line + 1}, anchor);
    }
    void OnMapEnd() override {
        refuse_repeated_keys(open_.back().node);
        end();
    }

private:
    struct Open {
        YamlNode node;
        YAML::anchor_t anchor;
        std::size_t values_before;
    };

    struct Anchored {
        std::shared_ptr<const YamlNode> node;
        std::size_t values;
    };

    void count(std::size_t values, int line) {
        values_ += values;
        if (values_ > kMaxYamlValues) {
            refuse("config.too-many-values", line, {{"limit", std::to_string(kMaxYamlValues)}});
        }
    }

    void begin(YamlNode node, YAML::anchor_t anchor) {
        if (open_.size() >= kMaxYamlDepth) {
            refuse("config.too-deep", node.line, {{"limit", std::to_string(kMaxYamlDepth)}});
        }
        const std::size_t before = values_;
        count(1 + node.text.size() / kBytesPerValue, node.line);
        open_.push_back({.node = std::move(node), .anchor = anchor, .values_before = before});
    }

    void end() {
        Open done = std::move(open_.back());
        open_.pop_back();
        const auto node = std::make_shared<const YamlNode>(std::move(done.node));
        if (done.anchor != YAML::NullAnchor) anchors_[done.anchor] = {node, values_ - done.values_before};
        attach(node);
    }

    void attach(const std::shared_ptr<const YamlNode>& node) {
        if (!open_.empty()) {
            open_.back().node.children.push_back(node);
        } else if (root_->kind == Kind::Null) {
            root_ = node;
        } else if (node->kind != Kind::Null) {
            refuse("config.second-document", node->line);
        }
    }

    std::shared_ptr<const YamlNode> root_ = std::make_shared<const YamlNode>();
    std::vector<Open> open_;
    std::map<YAML::anchor_t, Anchored> anchors_;
    std::size_t values_ = 0;
    int document_at_ = -1;
};

void refuse_other_encodings(std::string_view text) {
    static const RE2 utf8(R"([^\x00]*)");
    std::string_view rest = text;
    RE2::Consume(&rest, utf8);
    if (rest.empty()) return;
    refuse("config.not-utf8",
           1 + static_cast<int>(std::count(text.begin(), text.end() - std::ssize(rest), '\n')));
}

}  // namespace

std::shared_ptr<const YamlNode> parse_yaml(std::string_view text) {
    if (text.size() > kMaxYamlBytes) {
        refuse("config.too-large", 1, {{"limit", std::to_string(kMaxYamlBytes / 1024)}});
    }
    refuse_other_encodings(text);
    std::istringstream stream(with_yaml_punctuation(text));
    TreeBuilder builder;
    try {
        YAML::Parser parser(stream);
        while (parser.HandleNextDocument(builder)) {
        }
    } catch (const YAML::Exception& error) {
        refuse("config.syntax", std::max(error.mark.line, 0) + 1, {{"reason", error.msg}});
    }
    return builder.root();
}

}  // namespace docent::config
