cmake_minimum_required(VERSION 4.0)
project(docent VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LINKER_TYPE LLD)

include(.cmake/flags.cmake)
include(.cmake/dependencies.cmake)
include(.cmake/precompiled.cmake)
include(.cmake/targets.cmake)

docent_precompile(precompiled)
add_subdirectory(webhooks)
add_subdirectory(storage)
docent_add_subfolders(checks)
docent_add_subfolders(service)

enable_testing()
add_subdirectory(tests)
