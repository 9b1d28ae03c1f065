# The tests that run in headless Chromium.

find_path(FRAGPU_GTEST_SOURCE src/gtest-all.cc PATHS /usr/src/googletest/googletest
          NO_CMAKE_FIND_ROOT_PATH REQUIRED)
add_library(web_gtest STATIC "${FRAGPU_GTEST_SOURCE}/src/gtest-all.cc")
target_include_directories(web_gtest SYSTEM PUBLIC "${FRAGPU_GTEST_SOURCE}/include" PRIVATE "${FRAGPU_GTEST_SOURCE}")
target_compile_definitions(web_gtest PUBLIC GTEST_HAS_PTHREAD=0 GTEST_HAS_STREAM_REDIRECTION=0)
target_compile_options(web_gtest PUBLIC -fexceptions -O0)

# web_test_program(<name> <source>...)
function(web_test_program name)
    add_executable(${name} ${ARGN})
    fragpu_configure_target(${name})
    fragpu_use_glad(${name})
    target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(${name} PRIVATE fragpu_workloads web_gtest)
    # Linking with optimisation takes minutes.
    target_link_options(${name} PRIVATE -O0 -sASSERTIONS=0 -sEXIT_RUNTIME -sWASM_BIGINT)
endfunction()

# add_web_test(<name> <program> [ONE_IN <share>] [<VARIABLE=value or argument>...])
function(add_web_test name program)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" ONE_IN "")
    set(command node "${PROJECT_SOURCE_DIR}/web/tools/run.mjs" $<TARGET_FILE:${program}> ${arg_UNPARSED_ARGUMENTS})
    if(arg_ONE_IN)
        list(PREPEND command "${PROJECT_SOURCE_DIR}/tests/sample.sh" ${arg_ONE_IN} 0)
    endif()
    add_test(NAME ${name} COMMAND ${command})
endfunction()

include(../conformance/sources.cmake)
web_test_program(conformance_tests ${conformance_sources} main.cpp)
set(webgl FRAGPU_CONTEXT=webgl FRAGPU_API=gles FRAGPU_BASELINE=1)
set(always "Drivers.*:Context.*:Options.*:Drawing.*")
add_web_test(conformance.webgl.contexts conformance_tests ${webgl} --gtest_filter=${always})
add_web_test(conformance.webgl conformance_tests ONE_IN 4 ${webgl} --gtest_filter=-Largest*:${always})

include(../clc/sources.cmake)
web_test_program(clc_tests ${clc_sources} main.cpp)
add_web_test(clc.webgl clc_tests ONE_IN 2 ${webgl} --gtest_filter=-Largest*)

include(../icd/sources.cmake)
web_test_program(icd_tests ${icd_sources} ../icd/on_caller_test.cpp main.cpp)
target_link_libraries(icd_tests PRIVATE fragpu::cl)
add_web_test(icd.webgl icd_tests FRAGPU_BASELINE=1)

# For scripts/test-generated.
web_test_program(generated_tests ${generated_sources} main.cpp)
set_target_properties(generated_tests PROPERTIES EXCLUDE_FROM_ALL ON)

web_test_program(page_tests page_test.cpp)
add_web_test(web.page page_tests)

add_test(NAME web.find_package COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/find_package.sh" "${PROJECT_BINARY_DIR}")

find_program(FRAGPU_PYTHON python3 REQUIRED)
set(extract "${PROJECT_SOURCE_DIR}/tests/manual/extract.py")
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md")
add_custom_command(
    OUTPUT manual.cpp
    COMMAND "${FRAGPU_PYTHON}" -B "${extract}" --web manual.cpp ${pages}
    DEPENDS "${extract}" ${pages}
    COMMENT "Extracting the manual's code"
    VERBATIM)
web_test_program(manual_tests "${CMAKE_CURRENT_BINARY_DIR}/manual.cpp")
target_compile_options(manual_tests PRIVATE -Wno-shadow -Wno-unused-variable)
add_web_test(web.manual manual_tests)
