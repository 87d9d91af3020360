// Reads the keys of docent.yml that decide how a change is judged.
#pragma once

#include <string>
#include <vector>

#include "checks/model/settings.hpp"
#include "service/config/yaml.hpp"

namespace docent::config {

[[nodiscard]] checks::Preset read_preset(const Value& value);
void read_rules(const Value& value, const std::vector<std::string>& rule_names, checks::Settings& settings);
void read_paths(const Value& value, checks::Settings& settings);
[[nodiscard]] checks::TypingSettings read_typing(const Value& value);
[[nodiscard]] checks::ExampleSettings read_examples(const Value& value);
[[nodiscard]] checks::TestSettings read_tests(const Value& value);

}  // namespace docent::config
