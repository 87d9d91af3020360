# How a folder becomes a target. checks/system/git is the library checks_system_git, made of that folder's sources.

function(docent_add_subfolders parent)
  file(GLOB_RECURSE lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${parent}/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# docent_library([USES target...] [EXCLUDE file...]) sets `library` to the target's name.
function(docent_library)
  cmake_parse_arguments(arg "" "" "USES;EXCLUDE" ${ARGN})
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE "/" "_" name ${name})
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(FILTER sources EXCLUDE REGEX "_(test|fuzz)\\.cpp$")
  list(REMOVE_ITEM sources ${arg_EXCLUDE} "")
  if(NOT sources)
    set(sources ${empty_source})
  endif()
  add_library(${name} STATIC ${sources})
  docent_use_precompiled(${name})
  target_link_libraries(${name} PUBLIC ${arg_USES})
  set(library ${name} PARENT_SCOPE)
endfunction()

# docent_embed(NAME FOLDER PATTERN...) builds matching files below FOLDER into `library`.
# "embedded/NAME.hpp" declares docent::embedded::NAME(), a map from relative path to content.
function(docent_embed name folder)
  set(root ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  list(TRANSFORM ARGN PREPEND ${root}/)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
  set(stem ${PROJECT_BINARY_DIR}/generated/embedded/${name})
  set(index 0)
  foreach(file IN LISTS files)
    file(RELATIVE_PATH key ${root} ${file})
    string(APPEND arrays "static const unsigned char k${index}[] = {\n#embed \"${file}\" suffix(,)\n0};\n")
    string(APPEND rows "{\"${key}\", {reinterpret_cast<const char*>(k${index}), sizeof k${index} - 1}},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  set(map "const std::map<std::string_view, std::string_view>")
  file(CONFIGURE OUTPUT ${stem}.hpp CONTENT
    "#pragma once\n#include <map>\n#include <string_view>\nnamespace docent::embedded { ${map}& ${name}(); }\n")
  file(CONFIGURE OUTPUT ${stem}.cpp CONTENT "#include \"${name}.hpp\"\n${arrays}
${map}& docent::embedded::${name}() {\nstatic ${map} files{\n${rows}};\nreturn files;\n}\n")
  target_sources(${library} PRIVATE ${stem}.cpp)
  set_source_files_properties(${stem}.cpp PROPERTIES OBJECT_DEPENDS "${files}"
    COMPILE_OPTIONS -Wno-c23-extensions SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
