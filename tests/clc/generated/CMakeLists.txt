# CI runs a few of these kernels, and scripts/test-generated --clc many.
find_package(OpenCL 1.2 REQUIRED)
fragpu_test_program(generated_clc_tests
    SOURCES atomics.cpp author.cpp declarations.cpp generated_test.cpp groups.cpp kernel.cpp layout.cpp oracle.cpp
            outputs.cpp places.cpp runs.cpp sample.cpp statements.cpp terms.cpp tiles.cpp trial.cpp types.cpp
    LIBRARIES fragpu_workloads OpenCL::OpenCL)
target_include_directories(generated_clc_tests SYSTEM PRIVATE "${FRAGPU_OPENCL_H_DIR}")
fragpu_use_glad(generated_clc_tests)

add_test(NAME clc.generated
         COMMAND env FRAGPU_CONTEXT=egl FRAGPU_API=gles FRAGPU_BASELINE=1 MESA_GLES_VERSION_OVERRIDE=3.0
                 $<TARGET_FILE:generated_clc_tests>)
