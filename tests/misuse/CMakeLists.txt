add_test(NAME misuse.compile_errors
         COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/check.sh" "${CMAKE_CXX_COMPILER}" "${PROJECT_SOURCE_DIR}/include")
