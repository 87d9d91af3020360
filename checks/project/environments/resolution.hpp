// Chooses a Python, and as much of a declaration as the source can meet with it.
#pragma once

#include "checks/project/environments/declaration.hpp"
#include "checks/project/environments/installer.hpp"

namespace docent::checks::environments {

struct Resolution {
    Solution solution;  ///< Its versions are also there under the names that the project uses.
    Texts missing;      ///< Required packages that could not be had.
    Texts left_out;     ///< Optional ones.
    Texts replaced;     ///< Requirements that gave way to another version of the package.
};

[[nodiscard]] Result<Resolution> resolve(const Declaration& declaration, const Installer& installer,
                                         const Workshop& workshop);

}  // namespace docent::checks::environments
