// Reads a YAML document strictly, so that every mistake is told with its line.
//
//   auto read = read_yaml(text, "docent.yml", [&](const Value& root) {
//       root.fields({{"timeout", [&](const Value& value) { timeout = value.integer(1, 600); }}});
//   });
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "checks/model/message.hpp"

namespace docent::config {

inline constexpr std::size_t kMaxYamlBytes = 256UZ * 1024;
/// Counted after aliases are expanded.
inline constexpr std::size_t kMaxYamlValues = 20'000;
inline constexpr std::size_t kMaxYamlDepth = 16;

class Value;

struct Field {
    std::string key;
    std::function<void(const Value&)> read;
    bool required = false;
};

struct YamlNode;

/// One value of the document. Asking for what it is not ends the reading, and `read_yaml` says why.
class Value {
public:
    Value(const YamlNode& node, std::string name) : node_(&node), name_(std::move(name)) {}

    [[nodiscard]] bool is_null() const;
    [[nodiscard]] bool is_scalar() const;
    [[nodiscard]] bool is_list() const;
    [[nodiscard]] bool is_map() const;

    /// Exactly as written. `name` also refuses a blank text, and trims it.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string name() const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] int integer(int least, int most) const;

    /// One of `words`, in its spelling there. Case and full-width forms make no difference.
    [[nodiscard]] std::string one_of(const std::vector<std::string>& words) const;
    template <typename T>
    [[nodiscard]] T choice(const std::map<std::string, T>& meanings) const {
        std::vector<std::string> words;
        words.reserve(meanings.size());
        for (const auto& [word, meaning] : meanings) words.push_back(word);
        return meanings.at(one_of(words));
    }

    /// Nothing counts as an empty list, and a single value as a list of one.
    [[nodiscard]] std::vector<Value> list() const;
    /// What `read` makes of each item of `list`.
    template <typename Read>
    [[nodiscard]] auto each(const Read& read) const {
        std::vector<std::invoke_result_t<Read, const Value&>> results;
        for (const Value& item : list()) results.push_back(std::invoke(read, item));
        return results;
    }
    /// The `name` of each item of `list`.
    [[nodiscard]] std::vector<std::string> names() const;

    /// Reads a mapping with fixed keys, in the order of `fields`. Nothing counts as an empty mapping.
    void fields(const std::vector<Field>& fields) const;
    /// A mapping whose keys the user chooses, in the document's order.
    [[nodiscard]] std::vector<std::pair<Value, Value>> entries() const;

    /// Ends the reading with a catalogue message. It gets the arguments `file`, `line`, `key` (such as
    /// `examples.timeout`) and `value` besides `args`.
    [[noreturn]] void reject(std::string message_key, std::map<std::string, std::string> args = {}) const;

private:
    const YamlNode* node_;
    std::string name_;
};

/// Parses `text` and gives its root to `read`. Values last only for that call. `file` is for messages.
[[nodiscard]] checks::Result<void> read_yaml(std::string_view text, std::string_view file,
                                             const std::function<void(const Value&)>& read);

}  // namespace docent::config
