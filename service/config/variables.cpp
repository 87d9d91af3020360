#include "service/config/variables.hpp"

#include <algorithm>
#include <array>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <re2/re2.h>
#include <unistd.h>

#include "service/config/near_miss.hpp"
#include "service/config/small_file.hpp"

namespace docent::config {

namespace {

namespace fs = std::filesystem;
using checks::Result;

constexpr auto kUser = checks::Failure::Kind::User;
constexpr std::size_t kMaxFileBytes = 64UZ * 1024;

std::string value_of(const Variables& variables, const std::string& name) {
    const auto found = variables.find(name);
    return found == variables.end() ? "" : found->second;
}

Result<std::string> read_text(const fs::path& file) {
    const auto bytes = read_start_of(file, kMaxFileBytes + 1);
    if (!bytes) return bytes;
    if (bytes->size() > kMaxFileBytes) {
        return checks::fail(kUser, "config.too-large",
                            {{"file", file.string()}, {"limit", std::to_string(kMaxFileBytes / 1024)}});
    }
    return std::string(absl::StripTrailingAsciiWhitespace(absl::StripPrefix(*bytes, "\uFEFF")));
}

/// NAME=value lines, as systemd and Docker Compose read them. Paths are relative to the file.
Result<Variables> read_settings_file(const fs::path& file) {
    static const RE2 assignment(R"re((?:export\s+)?(\w+)\s*=\s*(?:"(.*)"|'(.*)'|(.*)))re");
    const auto text = read_text(file);
    if (!text) return std::unexpected(text.error());
    Variables variables;
    int number = 0;
    for (std::string_view line : absl::StrSplit(*text, '\n')) {
        ++number;
        line = absl::StripAsciiWhitespace(line);
        if (line.empty() || line.starts_with('#')) continue;
        std::string name;
        std::array<std::string, 3> forms;
        if (!RE2::FullMatch(line, assignment, &name, &forms[0], &forms[1], &forms[2])) {
            return checks::fail(kUser, "settings.bad-line",
                                {{"file", file.string()}, {"line", std::to_string(number)}});
        }
        const std::string value = forms[0] + forms[1] + forms[2];
        const bool is_path = !value.empty() && (name.ends_with("_FILE") || name.ends_with("_DIR"));
        variables[name] = is_path ? (file.parent_path() / value).string() : value;
    }
    return variables;
}

/// Other programs' variables may share the prefix, so only a near miss is refused. Passing over one would
/// be worse: a misspelt DOCENT_ALLOWED_OWNERS lets everyone in.
Result<void> refuse_misspellings(const Variables& source, std::vector<std::string> names,
                                 const std::vector<std::string>& secrets) {
    for (const std::string& secret : secrets) names.insert(names.end(), {secret, secret + "_FILE"});
    for (const auto& [name, value] : source) {
        if (!name.starts_with("DOCENT_") || std::ranges::contains(names, name)) continue;
        if (const auto meant = nearest(name, names)) {
            return checks::fail(kUser, "settings.misspelt", {{"name", name}, {"meant", *meant}});
        }
    }
    return {};
}

Result<std::string> secret_in(const Variables& source, const std::string& name) {
    const std::string file = value_of(source, name + "_FILE");
    if (file.empty()) return value_of(source, name);
    if (!value_of(source, name).empty()) return checks::fail(kUser, "settings.given-twice", {{"name", name}});
    if (file.contains("PRIVATE KEY")) return checks::fail(kUser, "settings.key-for-path", {{"name", name}});
    auto secret = read_text(file);
    if (secret && !secret->empty()) return secret;
    if (secret) return checks::fail(kUser, "settings.empty-file", {{"name", name + "_FILE"}, {"file", file}});
    secret.error().message.key = "settings.unreadable";
    secret.error().message.args.insert({{"name", name + "_FILE"}, {"reason", "File too large"}});
    return secret;
}

/// Adds what `gathered` does not have yet.
Result<void> gather_from(const Variables& source, const std::vector<std::string>& names,
                         const std::vector<std::string>& secrets, Variables& gathered) {
    if (auto spelt = refuse_misspellings(source, names, secrets); !spelt) return spelt;
    for (const std::string& name : names) {
        if (!value_of(source, name).empty()) gathered.emplace(name, source.at(name));
    }
    for (const std::string& name : secrets) {
        if (gathered.contains(name)) continue;
        const auto secret = secret_in(source, name);
        if (!secret) return std::unexpected(secret.error());
        if (secret->empty()) continue;
        gathered.emplace(name, *secret);
        if (value_of(source, name).empty()) gathered.emplace(name + "_FILE", source.at(name + "_FILE"));
    }
    return {};
}

}  // namespace

Variables process_variables() {
    Variables variables;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        variables.insert(absl::StrSplit(*entry, absl::MaxSplits('=', 1)));
    }
    return variables;
}

fs::path data_dir(const Variables& variables) {
    if (const fs::path own = value_of(variables, "DOCENT_DATA_DIR"); !own.empty()) return fs::absolute(own);
    const fs::path shared = value_of(variables, "XDG_DATA_HOME");
    const fs::path home = value_of(variables, "HOME");
    return fs::absolute((shared.is_absolute() ? shared : home / ".local/share") / "docent");
}

fs::path settings_file(const Variables& environment) {
    const fs::path named = value_of(environment, "DOCENT_SETTINGS_FILE");
    return named.empty() ? data_dir(environment) / "docent.env" : fs::absolute(named);
}

Result<Variables> gather_variables(const Variables& environment, const std::vector<std::string>& names,
                                   const std::vector<std::string>& secrets) {
    Variables gathered;
    auto done = gather_from(environment, names, secrets, gathered);
    const fs::path file = settings_file(environment);
    std::error_code unknown;
    if (done && fs::status(file, unknown).type() != fs::file_type::not_found) {
        done = read_settings_file(file).and_then(
            [&](const Variables& stored) { return gather_from(stored, names, secrets, gathered); });
    }
    return done.transform([&] { return gathered; });
}

}  // namespace docent::config
