#include "tests/support/locations.hpp"

namespace docent::testing {

std::filesystem::path source_dir() {
    return DOCENT_SOURCE_DIR;
}
std::filesystem::path binary_dir() {
    return DOCENT_BINARY_DIR;
}
std::filesystem::path docent_binary() {
    return binary_dir() / "docent";
}
std::filesystem::path tools_dir() {
    return DOCENT_TOOLS_DIR;
}

}  // namespace docent::testing
