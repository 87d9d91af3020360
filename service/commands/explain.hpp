// What /explain says of a rule. Its reason and its way out are in explain.yml; its example is the one in
// docs/rules, which a test runs.
#pragma once

#include <string>

#include "service/commands/command.hpp"
#include "service/messages/messages.hpp"

namespace docent::commands {

[[nodiscard]] Reply explanation_of(const std::string& rule, const messages::Languages& languages);

}  // namespace docent::commands
