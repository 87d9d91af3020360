# GitHub's published description and sample deliveries, installed under the build folder.
set(npm_folder ${PROJECT_BINARY_DIR}/npm)
set(manifest ${PROJECT_SOURCE_DIR}/tests/package.json)
add_custom_command(OUTPUT ${npm_folder}/installed DEPENDS ${manifest}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${npm_folder}
  COMMAND ${CMAKE_COMMAND} -E copy ${manifest} ${npm_folder}
  COMMAND ${CMAKE_COMMAND} -E env --modify PATH=path_list_prepend:${DOCENT_TOOLS_DIR}/bin
    npm install --prefix ${npm_folder} --loglevel=error --no-package-lock --ignore-scripts --no-audit --no-fund
  COMMAND ${CMAKE_COMMAND} -E touch ${npm_folder}/installed
  COMMENT "Installing GitHub's API description" VERBATIM)
add_custom_target(octokit DEPENDS ${npm_folder}/installed)

file(GLOB handlers CONFIGURE_DEPENDS api/*.py)
add_custom_command(OUTPUT ${npm_folder}/contract.json DEPENDS ${npm_folder}/installed distil.py ${handlers}
  COMMAND ${DOCENT_TOOLS_DIR}/bin/python -E -m fake_github.distil
    ${npm_folder}/node_modules/@octokit/openapi/generated/api.github.com.json ${npm_folder}/contract.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/.. COMMENT "Distilling the fake GitHub's contract" VERBATIM)
add_custom_command(OUTPUT ${npm_folder}/contract.graphql DEPENDS ${npm_folder}/installed distil_graphql.py
  COMMAND ${DOCENT_TOOLS_DIR}/bin/python -E -m fake_github.distil_graphql
    ${npm_folder}/node_modules/@octokit/graphql-schema/schema.graphql ${npm_folder}/contract.graphql
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/.. COMMENT "Distilling the fake GitHub's GraphQL schema" VERBATIM)
add_custom_target(fake_github DEPENDS ${npm_folder}/contract.json ${npm_folder}/contract.graphql)
add_dependencies(fake_github octokit)

docent_test(USES service_github tests_e2e_support)
