// The certificate authorities that docent and the git it runs both trust.
#pragma once

#include <filesystem>

namespace docent::checks::process {

/// SSL_CERT_FILE, else the distribution's bundle, which is where an operator adds a private authority. The
/// bundled OpenSSL and git would look only in their own environment. With neither, it is theirs.
[[nodiscard]] std::filesystem::path system_ca_file();

}  // namespace docent::checks::process
