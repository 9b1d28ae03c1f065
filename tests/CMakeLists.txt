find_package(GTest REQUIRED)

# fragpu_test_program(<name> SOURCES <files...> LIBRARIES <targets...>)
function(fragpu_test_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${arg_SOURCES})
    fragpu_configure_target(${name})
    target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gtest_main)
    # Optimising GoogleTest's macros takes far longer than it saves, and so does checking them for undefined behaviour.
    target_compile_options(${name} PRIVATE "$<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0;-fno-sanitize=undefined>")
endfunction()

if(WIN32)
    add_subdirectory(windows)
    return()
endif()

find_program(FRAGPU_XVFB_RUN xvfb-run REQUIRED)

# Runs a command on a display of its own. Xvfb keeps the screen in a file, where a test can see what is drawn.
# Without -noreset it restarts whenever its last client leaves, and a glfwInit() at that moment fails.
# Two of these that start together can pick the same display number, so such tests lock `display`.
set(with_display "${FRAGPU_XVFB_RUN}" --auto-servernum "--server-args=-screen 0 640x640x24 -fbdir . -noreset")

set(sample "${CMAKE_CURRENT_SOURCE_DIR}/sample.sh")

add_subdirectory(compiler)
add_subdirectory(core)
add_subdirectory(conformance)
add_subdirectory(clc)
add_subdirectory(hosts)
add_subdirectory(misuse)
add_subdirectory(opencl)
add_subdirectory(peers)
add_subdirectory(formats)
add_subdirectory(cli)
add_subdirectory(numpy)
add_subdirectory(fuzz)
add_subdirectory(packaging)
if(FRAGPU_BUILD_ICD)
    add_subdirectory(icd)
    add_subdirectory(clients)
endif()

# What scripts/sanitize runs by default.
add_custom_target(sanitized_tests)
foreach(folder compiler core conformance clc hosts opencl formats cli fuzz)
    get_directory_property(programs DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    add_dependencies(sanitized_tests ${programs})
endforeach()
if(FRAGPU_BUILD_ICD)
    add_dependencies(sanitized_tests icd_tests)
endif()
if(FRAGPU_BUILD_EXAMPLES)
    add_subdirectory(examples)
    add_subdirectory(manual)
endif()
