# Third-party libraries, all from the environment that ./dev creates.
find_package(PkgConfig REQUIRED)
foreach(package absl CLI11 doctest fmt httplib nlohmann_json OpenSSL re2 spdlog SQLiteCpp utf8proc yaml-cpp)
  find_package(${package} REQUIRED)
endforeach()
# SQLiteCpp links this name, which newer CMakes warn about.
set_property(TARGET SQLite::SQLite3 PROPERTY DEPRECATION)
pkg_check_modules(cmark_gfm REQUIRED IMPORTED_TARGET GLOBAL libcmark-gfm)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET GLOBAL libseccomp)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET GLOBAL libzip)
find_library(HIREDIS hiredis REQUIRED)
find_library(RAPIDCHECK rapidcheck REQUIRED)
target_link_libraries(httplib::httplib INTERFACE anl)
if(DOCENT_FLAVOUR STREQUAL tsan)
  # glibc starts the threads of getaddrinfo_a where TSan cannot see them, and TSan then crashes in them.
  target_compile_options(httplib::httplib INTERFACE -UCPPHTTPLIB_USE_NON_BLOCKING_GETADDRINFO)
endif()
