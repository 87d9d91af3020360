#include "checks/project/commands/documents.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <re2/re2.h>
#include <yaml-cpp/yaml.h>

#include "checks/model/digest.hpp"
#include "checks/model/json_text.hpp"

namespace docent::checks {

namespace {

constexpr std::size_t kMaxDocumentBytes = 512 << 10;
constexpr std::size_t kMaxLockBytes = 8 << 20;
/// Aliases let a small YAML file stand for an endless one.
constexpr int kMaxYamlNodes = 100'000;
constexpr int kMaxNesting = 100;

Document from_yaml(const YAML::Node& node, int depth, int& budget) {
    if (--budget < 0 || depth > kMaxNesting) throw YAML::Exception(node.Mark(), "too large");
    Document value;
    if (node.IsScalar()) return node.Scalar();
    for (const auto& entry : node) {
        if (node.IsSequence()) {
            value.push_back(from_yaml(entry, depth + 1, budget));
        } else if (Document inner = from_yaml(entry.second, depth + 1, budget);
                   entry.first.Scalar() == "<<" && inner.is_object()) {
            for (const auto& [key, merged] : inner.items()) value.emplace(key, merged);
        } else {
            value[entry.first.Scalar()] = std::move(inner);
        }
    }
    return value;
}

Document parse_yaml(const std::string& text) {
    try {
        int budget = kMaxYamlNodes;
        return {{"contents", from_yaml(YAML::Load(text), 0, budget)}};
    } catch (const YAML::Exception& error) {
        return {{"error", error.what()}};
    }
}

Document parse_json(std::string text) {
    static const RE2 kTrailingComma(R"(,((?:\s|//[^\n"]*\n)*[\]}]))");
    RE2::GlobalReplace(&text, kTrailingComma, R"(\1)");
    const auto is_shallow = [](int depth, Document::parse_event_t, Document&) { return depth < kMaxNesting; };
    try {
        return {{"contents", Document::parse(text, is_shallow, true, true)}};
    } catch (const Document::exception& error) {
        return {{"error", error.what()}};
    }
}

}  // namespace

std::string Documents::text(const std::string& path) const {
    const std::string bytes = files_.read(path).value_or("");
    if (bytes.size() >
        (path.ends_with(".lock") || path.ends_with("pylock.toml") ? kMaxLockBytes : kMaxDocumentBytes))
        return {};
    return absl::StrReplaceAll(absl::StripPrefix(bytes, "\xEF\xBB\xBF"), {{"\r\n", "\n"}});
}

const Document& Documents::read(const std::string& path) {
    read_ahead({path});
    return known_[path];
}

const Document& Documents::read_inner(const std::string& path, const std::string& text) {
    const std::string name = path + " (INI)";
    if (!text.empty() && !known_.contains(name)) parse({{.path = name, .kind = "ini", .text = text}});
    return known_[name];
}

void Documents::read_ahead(const std::vector<std::string>& paths) {
    std::vector<Pending> pending;
    for (const std::string& path : paths) {
        if (!known_.try_emplace(path).second) continue;
        std::string contents = text(path);
        if (contents.empty()) continue;
        if (path.ends_with(".yml") || path.ends_with(".yaml")) {
            keep(path, parse_yaml(contents));
        } else if (path.ends_with(".json")) {
            keep(path, parse_json(contents));
        } else {
            const char* kind = path.ends_with(".toml") || path.ends_with(".lock") ? "toml"
                               : path.ends_with(".py")                            ? "python"
                                                                                  : "ini";
            pending.push_back({.path = path, .kind = kind, .text = std::move(contents)});
        }
    }
    parse(std::move(pending));
}

void Documents::parse(std::vector<Pending> pending) {
    Document input;
    std::vector<const Pending*> asked;
    for (Pending& file : pending) {
        file.key = digest({pythons_.tools_fingerprint, file.kind, file.text});
        if (const auto answer = cache_.get("documents", file.key)) {
            keep(file.path, Document::parse(*answer, nullptr, false));
        } else {
            input.push_back(Document::array({file.kind, file.text}));
            asked.push_back(&file);
        }
    }
    if (asked.empty() || failure_) return;
    sandbox::Job job = probe_job(pythons_, pythons_.own, "documents");
    job.input = json_text(input);
    const auto outcome = sandbox::run(job, stop_);
    if (!outcome) {
        failure_ = outcome.error();
        return;
    }
    const std::vector<std::string_view> lines = absl::StrSplit(outcome->out, '\n', absl::SkipEmpty());
    if (!outcome->succeeded() || lines.size() != asked.size()) {
        failure_ = Failure{.message = {"source.parser_failed", {{"detail", outcome->err.substr(0, 500)}}}};
        return;
    }
    for (std::size_t i = 0; i < asked.size(); ++i) {
        cache_.put("documents", asked[i]->key, lines[i]);
        keep(asked[i]->path, Document::parse(lines[i], nullptr, false));
    }
}

void Documents::keep(const std::string& path, Document answer) {
    if (answer.contains("contents")) {
        known_[path] = std::move(answer["contents"]);
    } else {
        unreadable_.push_back(
            {path, {"project.unreadable", {{"file", path}, {"error", text_of(value_at(answer, "error"))}}}});
    }
}

const Document& value_at(const Document& document, std::string_view keys) {
    static const Document kNothing;
    const Document* value = &document;
    for (const std::string_view key : absl::StrSplit(keys, '/', absl::SkipEmpty())) {
        const auto found = value->find(key);
        if (found == value->end()) return kNothing;
        value = &*found;
    }
    return *value;
}

std::string text_of(const Document& value) {
    return value.is_string() ? value.get<std::string>() : "";
}

std::vector<std::string> texts_of(const Document& value, std::string_view separators) {
    std::vector<std::string> texts;
    if (value.is_array()) {
        for (const Document& item : value) texts.push_back(text_of(item));
    } else {
        texts = absl::StrSplit(text_of(value), absl::ByAnyChar(separators));
    }
    for (std::string& text : texts) absl::StripAsciiWhitespace(&text);
    std::erase(texts, "");
    return texts;
}

bool is_true(const Document& value) {
    const std::string word = absl::AsciiStrToLower(text_of(value));
    return value == true || word == "true" || word == "yes" || word == "on" || word == "1";
}

}  // namespace docent::checks
