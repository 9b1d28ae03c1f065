# The compiler is made of pure functions, so its tests need no context.
find_program(FRAGPU_GLSLANG glslangValidator REQUIRED)
find_package(Threads REQUIRED)

fragpu_test_program(compiler_tests
    SOURCES errors_test.cpp glslang.cpp golden_test.cpp ir_test.cpp legality_test.cpp library_test.cpp
            limits_test.cpp meaning_test.cpp output_test.cpp parameters_test.cpp passes_test.cpp
            preprocessor_test.cpp reach_test.cpp schedules_test.cpp signature_test.cpp stack_test.cpp
            clc/builtin_maths_test.cpp clc/builtins_test.cpp clc/checker_test.cpp clc/effort_test.cpp
            clc/lowering_test.cpp clc/resumable_test.cpp clc/uniformity_test.cpp
            clc/numbers_test.cpp clc/preprocessor_test.cpp clc/refusals_test.cpp
    LIBRARIES fragpu::fragpu Threads::Threads)
target_compile_definitions(compiler_tests PRIVATE
    "FRAGPU_GLSLANG=\"${FRAGPU_GLSLANG}\"" "FRAGPU_SHADERS=\"${PROJECT_SOURCE_DIR}/shaders\""
    "FRAGPU_GOLDEN=\"${CMAKE_CURRENT_SOURCE_DIR}/golden\"")
add_test(NAME compiler COMMAND compiler_tests)
