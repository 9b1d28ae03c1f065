# The compiler is made of pure functions, so its tests need no context.
find_program(FRAGPU_GLSLANG glslangValidator REQUIRED)

fragpu_test_program(compiler_tests
    SOURCES limits_test.cpp parameters_test.cpp preprocessor_test.cpp signature_test.cpp
    LIBRARIES fragpu::fragpu)
target_compile_definitions(compiler_tests PRIVATE
    "FRAGPU_GLSLANG=\"${FRAGPU_GLSLANG}\"" "FRAGPU_SHADERS=\"${PROJECT_SOURCE_DIR}/shaders\""
    "FRAGPU_GOLDEN=\"${CMAKE_CURRENT_SOURCE_DIR}/golden\"")
add_test(NAME compiler COMMAND compiler_tests)
