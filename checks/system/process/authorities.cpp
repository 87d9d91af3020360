#include "checks/system/process/authorities.hpp"

#include <cstdlib>

#include "checks/system/process/tools.hpp"

namespace docent::checks::process {

std::filesystem::path system_ca_file() {
    if (const char* chosen = std::getenv("SSL_CERT_FILE"); chosen != nullptr && *chosen != '\0')
        return chosen;
    for (const char* bundle : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                               "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
        std::error_code ignored;
        if (std::filesystem::is_regular_file(bundle, ignored)) return bundle;
    }
    return tools_dir() / "ssl/cacert.pem";
}

}  // namespace docent::checks::process
