docent_test(USES tests_e2e_support PkgConfig::cmark_gfm TIMEOUT 1200)
add_dependencies(${test} docent)
