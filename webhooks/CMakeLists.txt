docent_library(USES OpenSSL::Crypto PkgConfig::cmark_gfm utf8proc::utf8proc)
