# Tests that need no context.
find_program(FRAGPU_GLSLANG glslangValidator REQUIRED)

fragpu_test_program(kernel_tests
    SOURCES choices_test.cpp diagnostics_test.cpp f64_test.cpp generate_test.cpp helpers_test.cpp
            layout_test.cpp limits_test.cpp parameters_test.cpp preprocessor_test.cpp shape_test.cpp
            signature_test.cpp
    LIBRARIES fragpu::fragpu)
target_compile_definitions(kernel_tests PRIVATE
    "FRAGPU_GLSLANG=\"${FRAGPU_GLSLANG}\"" "FRAGPU_SHADERS=\"${PROJECT_SOURCE_DIR}/shaders\"")
add_test(NAME kernel COMMAND kernel_tests)
