# The playground, and fragpu's side of the browser benchmark. Each is a folder of static files in this one.
# They are built only on request or with the tests, so that the library needs no npm.

# web_module(<target> <path of the ES module, without .js> <source>...)
function(web_module target path)
    add_executable(${target} ${ARGN})
    fragpu_configure_target(${target})
    target_link_libraries(${target} PRIVATE fragpu::fragpu)
    # The objects are optimised already; -O2 here would add minutes for a smaller file.
    target_link_options(${target} PRIVATE -O1 -sASSERTIONS=0 -sWASM_BIGINT --bind --no-entry
                        -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker)
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(GET path FILENAME name)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${folder}")
endfunction()

file(GLOB engine CONFIGURE_DEPENDS playground/engine/*.cpp)
web_module(playground_engine playground/engine ${engine})
target_link_libraries(playground_engine PRIVATE fragpu_workloads)
# It only passes calls on, and compiles several times quicker so.
target_compile_options(playground_engine PRIVATE -O0)

# The page is bundled from a copy, beside its own npm packages, so that the build leaves the sources alone.
set(bundling "${CMAKE_CURRENT_BINARY_DIR}/bundling")
set(manifests "${CMAKE_CURRENT_SOURCE_DIR}/package.json" "${CMAKE_CURRENT_SOURCE_DIR}/package-lock.json")
file(MAKE_DIRECTORY "${bundling}")
add_custom_command(
    OUTPUT packages.stamp
    COMMAND "${CMAKE_COMMAND}" -E copy ${manifests} .
    COMMAND npm ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error
    COMMAND "${CMAKE_COMMAND}" -E touch ../packages.stamp
    DEPENDS ${manifests}
    WORKING_DIRECTORY "${bundling}"
    COMMENT "Installing the playground's npm packages"
    VERBATIM)

set(source "${CMAKE_CURRENT_SOURCE_DIR}/playground")
file(GLOB page CONFIGURE_DEPENDS playground/page/*)
file(GLOB kernels CONFIGURE_DEPENDS
     "${PROJECT_SOURCE_DIR}/shaders/gallery/*" "${PROJECT_SOURCE_DIR}/shaders/workloads/*.glsl")
add_custom_command(
    OUTPUT playground.stamp
    COMMAND "${CMAKE_COMMAND}" -E copy_directory "${source}/page" bundling/page
    COMMAND "${CMAKE_COMMAND}" -E copy "${source}/bundle.mjs" bundling
    COMMAND node bundling/bundle.mjs playground
    COMMAND "${CMAKE_COMMAND}" -E make_directory playground/kernels
    COMMAND "${CMAKE_COMMAND}" -E copy ${kernels} playground/kernels
    COMMAND "${CMAKE_COMMAND}" -E touch playground.stamp
    DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/packages.stamp" "${source}/bundle.mjs" ${page} ${kernels}
    COMMENT "Bundling the playground's page"
    VERBATIM)
add_custom_target(playground DEPENDS playground.stamp)
add_dependencies(playground playground_engine)

web_module(web_benchmark benchmark/contender benchmark/contender.cpp)

if(FRAGPU_BUILD_TESTS)
    set_target_properties(playground PROPERTIES EXCLUDE_FROM_ALL OFF)
    add_test(NAME playground
             COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/playground/test.mjs" "${CMAKE_CURRENT_BINARY_DIR}/playground")
endif()
