#include "checks/rules/annotations/table.hpp"

namespace docent::checks::rules {

std::vector<Rule> annotation_rules() {
    return {};
}
std::vector<std::string> unannotated(const ChangedFile&) {
    return {};
}

}  // namespace docent::checks::rules
