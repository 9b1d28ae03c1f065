# OpenCL C on a device. tests/compiler/clc/ has what needs none.

include(sources.cmake)
fragpu_test_program(clc_tests SOURCES ${clc_sources} LIBRARIES fragpu_workloads)
fragpu_use_glad(clc_tests)
add_subdirectory(generated)

# add_clc(<name> <filter> <VARIABLE=value>...)
function(add_clc name filter)
    add_test(NAME clc.${name} COMMAND clc_tests "--gtest_filter=${filter}")
    set_tests_properties(clc.${name} PROPERTIES ENVIRONMENT "FRAGPU_CONTEXT=egl;${ARGN}")
endfunction()

add_clc(es30 -Largest* FRAGPU_API=gles FRAGPU_BASELINE=1 MESA_GLES_VERSION_OVERRIDE=3.0)
add_clc(newest * FRAGPU_API=gl FRAGPU_ENGINE=fragment)
add_clc(compute_tiny_textures -Largest* FRAGPU_API=gl FRAGPU_ENGINE=compute FRAGPU_MAX_TEXTURE_SIZE=64)
