// Where automatic environments get their packages: the value of DOCENT_PACKAGES.
#pragma once

#include <optional>
#include <string_view>

namespace docent::checks {

/// The name that stands for an automatic environment, in docent.yml and after --python.
inline constexpr std::string_view kAutomaticEnvironment = "auto";

enum class PackageSource { Pypi, CondaForge, Index, Wheels };

[[nodiscard]] inline std::optional<PackageSource> package_source_of(std::string_view setting) {
    if (setting == "pypi") return PackageSource::Pypi;
    if (setting == "conda-forge") return PackageSource::CondaForge;
    if (setting.starts_with("https://") || setting.starts_with("http://")) return PackageSource::Index;
    if (setting.starts_with('/')) return PackageSource::Wheels;
    return std::nullopt;
}

/// Whether its packages may be someone's secret.
[[nodiscard]] inline bool is_private(PackageSource source) {
    return source == PackageSource::Index || source == PackageSource::Wheels;
}

}  // namespace docent::checks
