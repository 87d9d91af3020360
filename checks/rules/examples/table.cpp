#include "checks/rules/examples/table.hpp"

namespace docent::checks::rules {

std::vector<Rule> example_rules() {
    return {};
}

}  // namespace docent::checks::rules
