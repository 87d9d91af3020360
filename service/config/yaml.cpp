#include "service/config/yaml.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_join.h>
#include <re2/re2.h>

#include "service/config/near_miss.hpp"
#include "service/config/yaml_tree.hpp"

namespace docent::config {

bool Value::is_null() const {
    return node_->kind == YamlNode::Kind::Null;
}

bool Value::is_scalar() const {
    return node_->kind == YamlNode::Kind::Scalar;
}

bool Value::is_list() const {
    return node_->kind == YamlNode::Kind::List;
}

bool Value::is_map() const {
    return node_->kind == YamlNode::Kind::Map;
}

std::string Value::text() const {
    if (is_null()) reject("config.no-value");
    if (!is_scalar()) reject("config.not-text");
    return node_->text;
}

std::string Value::name() const {
    std::string trimmed = text();
    absl::StripAsciiWhitespace(&trimmed);
    if (trimmed.empty()) reject("config.no-value");
    return trimmed;
}

bool Value::boolean() const {
    const std::string word = caseless(text());
    if (word == "true" || word == "yes" || word == "on") return true;
    if (word != "false" && word != "no" && word != "off") reject("config.not-boolean");
    return false;
}

int Value::integer(int least, int most) const {
    int number = 0;
    if (!absl::SimpleAtoi(caseless(text()), &number) || number < least || number > most) {
        reject("config.not-integer", {{"least", std::to_string(least)}, {"most", std::to_string(most)}});
    }
    return number;
}

std::string Value::one_of(const std::vector<std::string>& words) const {
    const auto found = std::ranges::find(words, caseless(text()), caseless);
    if (found != words.end()) return *found;
    if (const auto meant = nearest(text(), words)) reject("config.misspelt-value", {{"meant", *meant}});
    reject("config.unknown-value", {{"choices", absl::StrJoin(words, "\n")}});
}

std::vector<Value> Value::list() const {
    // 【】 cannot simply become []: a marker such as 【Typing】 is a text.
    static const RE2 kMeantAsList(R"(【\s*(?:["'“‘\[].*|[\w./*-]+(?:[,，、]\s*[\w./*-]+)+\s*)】)");
    if (is_null()) return {};
    if (RE2::FullMatch(node_->text, kMeantAsList)) reject("config.list-brackets");
    if (!is_list()) return {*this};
    std::vector<Value> items;
    items.reserve(node_->children.size());
    for (const auto& child : node_->children) items.emplace_back(*child, name_);
    return items;
}

std::vector<std::string> Value::names() const {
    return each(&Value::name);
}

std::vector<std::pair<Value, Value>> Value::entries() const {
    if (!is_null() && !is_map()) reject(name_.empty() ? "config.not-settings" : "config.not-mapping");
    std::vector<std::pair<Value, Value>> entries;
    for (std::size_t i = 0; i < node_->children.size(); i += 2) {
        const YamlNode& key = *node_->children[i];
        const std::string name = name_.empty() ? key.text : name_ + "." + key.text;
        entries.emplace_back(Value(key, name), Value(*node_->children[i + 1], name));
    }
    return entries;
}

void Value::fields(const std::vector<Field>& fields) const {
    std::vector<std::string> known;
    known.reserve(fields.size());
    for (const Field& field : fields) known.push_back(field.key);

    std::map<std::string, Value> given;
    for (const auto& [key, value] : entries()) {
        const std::string& typed = key.node_->text;
        given.emplace(typed, value);
        if (std::ranges::contains(known, typed)) continue;
        if (const auto meant = nearest(typed, known)) key.reject("config.misspelt-key", {{"meant", *meant}});
        key.reject("config.unknown-key", {{"choices", absl::StrJoin(known, "\n")}});
    }
    for (const Field& field : fields) {
        if (const auto value = given.find(field.key); value != given.end()) {
            field.read(value->second);
        } else if (field.required) {
            reject("config.missing-key", {{"missing", field.key}});
        }
    }
}

void Value::reject(std::string message_key, std::map<std::string, std::string> args) const {
    args.insert({{"line", std::to_string(node_->line)}, {"key", name_}, {"value", node_->text}});
    throw YamlMistake{{.key = std::move(message_key), .args = std::move(args)}};
}

checks::Result<void> read_yaml(std::string_view text, std::string_view file,
                               const std::function<void(const Value&)>& read) {
    try {
        read(Value(*parse_yaml(text), ""));
        return {};
    } catch (YamlMistake& mistake) {
        mistake.message.args["file"] = file;
        return checks::fail(checks::Failure::Kind::User, mistake.message.key, mistake.message.args);
    }
}

}  // namespace docent::config
