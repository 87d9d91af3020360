docent_library(USES absl::time OpenSSL::Crypto PkgConfig::cmark_gfm utf8proc::utf8proc)
