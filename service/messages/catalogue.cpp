#include "service/messages/catalogue.hpp"

#include <map>
#include <mutex>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <yaml-cpp/yaml.h>

#include "embedded/catalogue.hpp"
#include "service/messages/messages.hpp"

namespace docent::messages {

namespace {

struct Entry {
    std::string_view source;  ///< From the key to the start of the next one.
    std::optional<std::string> text;
};

using Entries = std::map<std::string_view, Entry>;

/// A run words a handful of messages, and parsing all the YAML would take longer than a cached review. So
/// files are only cut at their keys, which start in the first column, and an entry is parsed when first used.
void index_file(std::string_view file, Entries& entries) {
    Entry* open = nullptr;
    for (const std::string_view line : absl::StrSplit(file, '\n')) {
        if (!line.empty() && absl::ascii_isalnum(line.front())) {
            open = &entries[line.substr(0, line.find(':'))];
            open->source = line;
        } else if (open != nullptr) {
            open->source = {open->source.begin(), line.end()};
        }
    }
}

std::map<std::string_view, Entries>& entries_by_language() {
    static auto languages = [] {
        std::map<std::string_view, Entries> found;
        for (const auto& [path, file] : embedded::catalogue()) {
            index_file(file, found[path.substr(0, path.find('/'))]);
        }
        return found;
    }();
    return languages;
}

}  // namespace

Languages known_languages() {
    Languages languages;
    for (const auto& [language, entries] : entries_by_language()) languages.emplace_back(language);
    return languages;
}

std::optional<std::string> wording(std::string_view language, std::string_view key) {
    const auto entries = entries_by_language().find(language);
    if (entries == entries_by_language().end()) return std::nullopt;
    const auto found = entries->second.find(key);
    if (found == entries->second.end()) return std::nullopt;

    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    Entry& entry = found->second;
    if (!entry.text) {
        const YAML::Node pair = YAML::Load(std::string(entry.source));
        entry.text = pair[std::string(key)].as<std::string>();
        while (entry.text->ends_with('\n')) entry.text->pop_back();
    }
    return entry.text;
}

std::vector<std::string> keys_starting_with(std::string_view language, std::string_view prefix) {
    std::vector<std::string> keys;
    const auto entries = entries_by_language().find(language);
    if (entries == entries_by_language().end()) return keys;
    for (const auto& [key, entry] : entries->second) {
        if (key.starts_with(prefix)) keys.emplace_back(key);
    }
    return keys;
}

}  // namespace docent::messages
