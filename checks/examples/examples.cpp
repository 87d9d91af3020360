#include "checks/examples/examples.hpp"

namespace docent::checks::examples {

Result<Catalogue> find_blocks(const Change&, const Runtime&) {
    return {};
}
Facts run(const Change&, const Catalogue&, const Runtime&, const Facts*) {
    return {};
}
std::vector<std::string> unconverted(const ChangedFile&, const Catalogue&) {
    return {};
}

}  // namespace docent::checks::examples
