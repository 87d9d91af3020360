docent_test(USES service_messages yaml-cpp::yaml-cpp PkgConfig::cmark_gfm)
