#include "checks/rules/typing/table.hpp"

namespace docent::checks::rules {

std::vector<Rule> typing_rules() {
    return {};
}

}  // namespace docent::checks::rules
