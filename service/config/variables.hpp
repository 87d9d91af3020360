// Where the operator's settings come from: the environment, a settings file, and files that hold secrets.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "checks/model/message.hpp"

namespace docent::config {

using Variables = std::map<std::string, std::string>;

/// This process's environment.
[[nodiscard]] Variables process_variables();

/// DOCENT_DATA_DIR, else docent's folder under XDG_DATA_HOME. Absolute.
[[nodiscard]] std::filesystem::path data_dir(const Variables& variables);

/// DOCENT_SETTINGS_FILE, else docent.env in the data folder. It need not exist.
[[nodiscard]] std::filesystem::path settings_file(const Variables& environment);

/// The values of `names` and `secrets` that are set and not empty. The environment wins over the settings
/// file. A secret may instead be in the file that NAME_FILE gives, and then both come back.
[[nodiscard]] checks::Result<Variables> gather_variables(const Variables& environment,
                                                         const std::vector<std::string>& names,
                                                         const std::vector<std::string>& secrets);

}  // namespace docent::config
