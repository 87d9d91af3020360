#include "checks/fixes/annotations.hpp"

#include "checks/python/semantic/signature.hpp"

namespace docent::checks::fixes {

Splice annotation_at(const Module& module, const Definition& function, std::string_view parameter,
                     const std::string& text) {
    if (parameter.empty()) {
        const semantic::Header header = semantic::header(module, function);
        return {{*header.closing, header.span.end}, " -> " + text};
    }
    const semantic::Parameter given = *semantic::parameter(function, parameter);
    if (given.fallback != nullptr) return {semantic::equals_sign(module, given), ": " + text + " = "};
    return {{given.node->span.end, given.node->span.end}, ": " + text};
}

}  // namespace docent::checks::fixes
