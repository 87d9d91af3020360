#include "checks/typing/typing.hpp"

namespace docent::checks::typing {

Facts run(const Change&, const examples::Catalogue&, const std::set<std::string>&, const Runtime&,
          const Facts*) {
    return {};
}

}  // namespace docent::checks::typing
