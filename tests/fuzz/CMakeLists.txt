# Under FRAGPU_FUZZ each target is a libFuzzer program; see scripts/fuzz. In an ordinary build it replays its
# seeds as a test, so that neither the target nor what it once found can rot.

if(FRAGPU_FUZZ)
    if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
        message(FATAL_ERROR "FRAGPU_FUZZ needs Clang, for libFuzzer: set CMAKE_CXX_COMPILER to clang++")
    endif()
    add_compile_options(-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined
                        -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=fuzzer,address,undefined)

    # The parsers need no context, so this build needs neither GL nor OpenCL.
    file(GLOB_RECURSE whole_folders CONFIGURE_DEPENDS
        "${PROJECT_SOURCE_DIR}/src/compiler/*.cpp" "${PROJECT_SOURCE_DIR}/src/formats/*.cpp")
    set(other_sources
        core/names.cpp core/shape.cpp support/host_memory.cpp support/text.cpp
        cli/argument.cpp cli/expression.cpp cli/parameter.cpp)
    list(TRANSFORM other_sources PREPEND "${PROJECT_SOURCE_DIR}/src/")
    add_library(fuzz_driver STATIC ${whole_folders} ${other_sources})
    fragpu_embed_shaders(fuzz_driver clc fragpu::clc)
    fragpu_embed_shaders(fuzz_driver runtime fragpu::runtime)
    fragpu_embed_shaders(fuzz_driver library fragpu::library)
    target_include_directories(fuzz_driver PUBLIC "${PROJECT_SOURCE_DIR}/include")
    include("${PROJECT_SOURCE_DIR}/cmake/format_libraries.cmake")
    target_link_libraries(fuzz_driver PRIVATE fragpu_format_libraries)
else()
    add_compile_options(-O0)
    add_library(fuzz_driver STATIC replay.cpp)
    target_link_libraries(fuzz_driver PUBLIC fragpu_cli)
endif()
fragpu_configure_target(fuzz_driver)
target_include_directories(fuzz_driver PUBLIC "${PROJECT_SOURCE_DIR}/tests")

add_library(fuzz_entry OBJECT entry.cpp)
fragpu_configure_target(fuzz_entry)
target_link_libraries(fuzz_entry PUBLIC fuzz_driver)

foreach(name IN ITEMS arguments binary expression kernel npy npz opencl_c parameters picture table)
    add_executable(fuzz_${name} ${name}.cpp)
    fragpu_configure_target(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_entry)
    if(NOT FRAGPU_FUZZ)
        file(GLOB seeds CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}/*")
        add_test(NAME fuzz.${name} COMMAND fuzz_${name} ${seeds})
    endif()
endforeach()
target_sources(fuzz_binary PRIVATE "${PROJECT_SOURCE_DIR}/src/icd/binary.cpp")
