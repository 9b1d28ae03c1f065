# The playground, and fragpu's side of the browser benchmark. Each is a folder of static files in this one.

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
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${folder}")
endfunction()

web_module(playground_engine playground/engine
           playground/engine/any_array.cpp playground/engine/bindings.cpp playground/engine/simulation.cpp)
target_link_libraries(playground_engine PRIVATE fragpu_workloads)
# It only passes calls on, and compiles several times quicker so.
target_compile_options(playground_engine PRIVATE -O0)

file(GLOB page CONFIGURE_DEPENDS playground/page/*.html playground/page/*.css playground/page/*.js)
file(GLOB kernels CONFIGURE_DEPENDS
     "${PROJECT_SOURCE_DIR}/shaders/gallery/*.glsl" "${PROJECT_SOURCE_DIR}/shaders/workloads/*.glsl")
add_custom_command(
    OUTPUT playground.stamp
    COMMAND "${CMAKE_COMMAND}" -E make_directory playground/kernels
    COMMAND "${CMAKE_COMMAND}" -E copy ${page} playground
    COMMAND "${CMAKE_COMMAND}" -E copy ${kernels} playground/kernels
    COMMAND "${CMAKE_COMMAND}" -E touch playground.stamp
    DEPENDS ${page} ${kernels}
    COMMENT "Copying the playground's page"
    VERBATIM)
add_custom_target(playground ALL DEPENDS playground.stamp)
add_dependencies(playground playground_engine)

web_module(web_benchmark benchmark/contender benchmark/contender.cpp)
set_target_properties(web_benchmark PROPERTIES EXCLUDE_FROM_ALL ON)

if(FRAGPU_BUILD_TESTS)
    add_test(NAME playground
             COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/playground/test.mjs" "${CMAKE_CURRENT_BINARY_DIR}/playground")
endif()
