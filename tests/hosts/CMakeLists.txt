# Whole programs that have fragpu inside them, and so need a process of their own.
find_package(glfw3 3.3 REQUIRED)

# A host's own copy of glad, with the names as glad gives them.
add_library(hosts_glad STATIC "${FRAGPU_GLAD_SOURCE}")
set_source_files_properties("${FRAGPU_GLAD_SOURCE}" PROPERTIES GENERATED ON)
target_include_directories(hosts_glad SYSTEM PUBLIC "${PROJECT_BINARY_DIR}/glad/include")
add_dependencies(hosts_glad fragpu)

fragpu_test_program(glfw_host_tests SOURCES glfw_host_test.cpp LIBRARIES fragpu::fragpu hosts_glad glfw)
target_link_options(glfw_host_tests PRIVATE LINKER:--wrap=glfwInit,--wrap=glfwInitHint)
add_test(NAME hosts.glfw COMMAND ${with_display} $<TARGET_FILE:glfw_host_tests>)

find_package(OpenGL REQUIRED COMPONENTS OpenGL GLX)
find_package(X11 REQUIRED)
fragpu_test_program(glx_host_tests SOURCES glx_host_test.cpp
                    LIBRARIES fragpu::fragpu OpenGL::OpenGL OpenGL::GLX X11::X11)
add_test(NAME hosts.glx COMMAND ${with_display} $<TARGET_FILE:glx_host_tests>)

add_executable(fork_tests fork_test.cpp)
fragpu_configure_target(fork_tests)
target_compile_options(fork_tests PRIVATE -O0)
target_link_libraries(fork_tests PRIVATE fragpu::opencl glfw)
add_test(NAME hosts.fork COMMAND ${with_display} bash "${CMAKE_CURRENT_SOURCE_DIR}/fork.sh" $<TARGET_FILE:fork_tests>)

fragpu_test_program(no_memory_tests SOURCES no_memory_test.cpp LIBRARIES fragpu::opencl glfw)
# Not every linker applies a version script to a program.
target_link_options(no_memory_tests PRIVATE -fuse-ld=bfd
    LINKER:--wrap=_Znwm "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/no_memory.map")
add_test(NAME hosts.no_memory COMMAND ${with_display} $<TARGET_FILE:no_memory_tests>)

add_test(NAME hosts.symbols
         COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/symbols.sh" "${CMAKE_NM}" $<TARGET_FILE:fragpu>)

add_executable(static_objects static_objects.cpp)
fragpu_configure_target(static_objects)
target_link_libraries(static_objects PRIVATE fragpu::fragpu)
foreach(context glfw egl)
    add_test(NAME hosts.static_objects.${context}
             COMMAND ${with_display} env FRAGPU_CONTEXT=${context} $<TARGET_FILE:static_objects>)
endforeach()

# Turkish writes 1.234,5 and has its own idea of the letter i.
find_program(FRAGPU_LOCALEDEF localedef REQUIRED)
add_custom_command(
    OUTPUT tr_TR.UTF-8/LC_NUMERIC
    COMMAND "${FRAGPU_LOCALEDEF}" -i tr_TR -f UTF-8 "${CMAKE_CURRENT_BINARY_DIR}/tr_TR.UTF-8"
    VERBATIM)
fragpu_test_program(locale_tests SOURCES locale_test.cpp tr_TR.UTF-8/LC_NUMERIC LIBRARIES fragpu::fragpu)
add_test(NAME hosts.locale COMMAND env "LOCPATH=${CMAKE_CURRENT_BINARY_DIR}" $<TARGET_FILE:locale_tests>)

set_tests_properties(hosts.glfw hosts.glx hosts.fork hosts.no_memory hosts.static_objects.glfw
                     hosts.static_objects.egl PROPERTIES RESOURCE_LOCK display)
