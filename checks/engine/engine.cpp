#include "checks/engine/engine.hpp"

namespace docent::checks {

Result<Report> run(const Request&, const Observer&) {
    return fail(Failure::Kind::Ours, "engine.missing");
}
std::vector<RuleInfo> list_rules() {
    return {};
}

}  // namespace docent::checks
