// Real wheels, made on the spot.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace docent::testing {

struct Wheel {
    std::string name;  ///< Also that of its module, which has a VERSION.
    std::string version = "1.0";
    std::vector<std::string> needs;
    std::map<std::string, std::string> files;  ///< Besides the module.
};

/// Creates the folder if need be, and returns it.
std::filesystem::path write_wheels(const std::filesystem::path& folder, const std::vector<Wheel>& wheels);

}  // namespace docent::testing
