docent_library(USES OpenSSL::Crypto)
