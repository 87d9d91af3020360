#include "checks/examples/examples.hpp"

namespace docent::checks::examples {

Facts run(const Change&, const Catalogue&, const Runtime&, const Facts*) {
    return {};
}

}  // namespace docent::checks::examples
