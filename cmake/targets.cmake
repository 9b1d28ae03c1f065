# What all of fragpu's own targets have in common.

# Under CMAKE_UNITY_BUILD, compiles a target's C++ files as one unit a folder. CMake's own batches would
# shift with each new file, and with them the names that clash.
function(fragpu_unite_folders target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "[.]cpp$")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
        string(MAKE_C_IDENTIFIER "${folder}" group)
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
    endforeach()
endfunction()

# Gives a target C++20, the private headers in src/ and, under FRAGPU_STRICT, warnings as errors.
function(fragpu_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src")
    fragpu_unite_folders(${target})
    if(EMSCRIPTEN)
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
        target_compile_options(${target} PRIVATE
            "$<$<COMPILE_LANGUAGE:CXX>:-include${PROJECT_SOURCE_DIR}/src/support/old_libcxx.hpp>")
    endif()
    if(WIN32)
        # Without these <windows.h> defines min and max, and Microsoft's library deprecates standard functions.
        target_compile_definitions(${target} PRIVATE NOMINMAX=1 WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE
            /utf-8 /bigobj "$<$<COMPILE_LANGUAGE:CXX>:/permissive-;/Zc:__cplusplus>")
    elseif(MINGW)
        target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>")
    endif()
    if(FRAGPU_STRICT AND MSVC)
        target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:/W3;/WX>")
    elseif(FRAGPU_STRICT)
        target_compile_options(${target} PRIVATE
            "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wconversion;-Wshadow;-Werror>")
        if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
            # GCC 12 warns of overlaps inside its own std::string that cannot happen.
            target_compile_options(${target} PRIVATE -Wno-restrict)
        endif()
    endif()
endfunction()

# Compiles the files in shaders/<folder> into a target, which reads them through
# `std::string_view <namespace>::shader_file(std::string_view name)` from "<folder>_shaders.hpp".
function(fragpu_embed_shaders target folder namespace)
    file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/${folder}/*")
    set(stem "${PROJECT_BINARY_DIR}/generated/${folder}_shaders")
    add_custom_command(
        OUTPUT "${stem}.cpp"
        COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${PROJECT_SOURCE_DIR}/shaders/${folder}" "-DSTEM=${stem}"
                "-DNAMESPACE=${namespace}" -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
        DEPENDS ${files} "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
        COMMENT "Embedding shaders/${folder}"
        VERBATIM)
    file(CONFIGURE OUTPUT "${stem}.hpp" CONTENT [[
#pragma once
#include <string_view>
#include <vector>
namespace @namespace@ {
std::vector<std::string_view> shader_names();
std::string_view shader_file(std::string_view name);
}
]] @ONLY)
    target_sources(${target} PRIVATE "${stem}.cpp")
    target_include_directories(${target} PRIVATE "${PROJECT_BINARY_DIR}/generated")
endfunction()
