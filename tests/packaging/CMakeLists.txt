set(ways find_package opencl_component fetch_content archive)
if(EXISTS /etc/debian_version)
    list(APPEND ways debian)
endif()
foreach(way IN LISTS ways)
    add_test(NAME packaging.${way}
             COMMAND "${CMAKE_COMMAND}" -E env "CMAKE=${CMAKE_COMMAND}" "CPACK=${CMAKE_CPACK_COMMAND}"
                     "CMAKE_GENERATOR=${CMAKE_GENERATOR}" "CXX=${CMAKE_CXX_COMPILER}" "GLAD=${FRAGPU_GLAD}"
                     "ICD=$<BOOL:${FRAGPU_BUILD_ICD}>" "VERSION=${PROJECT_VERSION}"
                     bash "${CMAKE_CURRENT_SOURCE_DIR}/${way}.sh"
                     "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
    # Installing writes a manifest into the build folder.
    set_tests_properties(packaging.${way} PROPERTIES TIMEOUT 900 RESOURCE_LOCK install_manifest COST 60)
endforeach()
set_tests_properties(packaging.fetch_content PROPERTIES LABELS rebuild)
