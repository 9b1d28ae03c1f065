find_package(GTest REQUIRED)

# fragpu_test_program(<name> SOURCES <files...> LIBRARIES <targets...>)
function(fragpu_test_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${arg_SOURCES})
    fragpu_configure_target(${name})
    target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gtest_main)
    # Optimising GoogleTest's macros takes far longer than it saves.
    target_compile_options(${name} PRIVATE -O0)
endfunction()

add_subdirectory(kernel)
add_subdirectory(conformance)
add_subdirectory(opencl)
add_subdirectory(cli)
add_subdirectory(packaging)
