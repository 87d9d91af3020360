// A parsed YAML document in which every value knows its line. Only yaml.cpp needs it.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "checks/model/message.hpp"

namespace docent::config {

struct YamlNode {
    enum class Kind { Null, Scalar, List, Map };

    Kind kind = Kind::Null;
    int line = 1;
    std::string text;
    /// A mapping's keys and values take turns. An alias shares its anchor's node.
    std::vector<std::shared_ptr<const YamlNode>> children;
};

/// Ends a reading. `read_yaml` catches it and adds the file's name.
struct YamlMistake {
    checks::Message message;
};

/// Throws YamlMistake for bad syntax, a repeated key, or a document beyond the limits in yaml.hpp.
[[nodiscard]] std::shared_ptr<const YamlNode> parse_yaml(std::string_view text);

}  // namespace docent::config
