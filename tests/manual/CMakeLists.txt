# The code blocks of every page, as one program.
find_package(glfw3 3.3 REQUIRED)
find_package(OpenGL REQUIRED)

file(GLOB_RECURSE pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md")
list(APPEND pages "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/examples/README.md")
add_custom_command(
    OUTPUT manual.cpp
    COMMAND "${FRAGPU_NUMPY_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/extract.py" manual.cpp ${pages}
    DEPENDS extract.py ${pages}
    COMMENT "Extracting the manual's code"
    VERBATIM)

add_executable(manual_tests "${CMAKE_CURRENT_BINARY_DIR}/manual.cpp")
fragpu_configure_target(manual_tests)
target_include_directories(manual_tests PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(manual_tests PRIVATE fragpu::fragpu fragpu::opencl glfw OpenGL::GL)
# A page may declare a name only to show it, or declare one again.
target_compile_options(manual_tests PRIVATE -O0 -Wno-shadow -Wno-unused-variable -Wno-unused-but-set-variable)

add_test(NAME manual.code COMMAND ${with_display} $<TARGET_FILE:manual_tests>)
set_tests_properties(manual.code PROPERTIES RESOURCE_LOCK display)

add_test(NAME manual.extraction COMMAND "${FRAGPU_NUMPY_PYTHON}" -B -m unittest extract_test
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
add_test(NAME manual.links COMMAND "${FRAGPU_NUMPY_PYTHON}" -B -m unittest links_test
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
