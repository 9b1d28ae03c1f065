# OpenCL C on a device. tests/compiler/clc/ has what needs none.

include(sources.cmake)
fragpu_test_program(clc_tests SOURCES ${clc_sources} LIBRARIES fragpu_workloads)
fragpu_use_glad(clc_tests)
add_subdirectory(generated)

# add_clc(<name> <share> <part> <filter> <VARIABLE=value>...)
function(add_clc name share part filter)
    add_test(NAME clc.${name} COMMAND ${sample} ${share} ${part} $<TARGET_FILE:clc_tests> "--gtest_filter=${filter}")
    set_tests_properties(clc.${name} PROPERTIES ENVIRONMENT "FRAGPU_CONTEXT=egl;${ARGN}" COST 100)
endfunction()

add_clc(es30 1 0 -Largest* FRAGPU_API=gles FRAGPU_BASELINE=1 MESA_GLES_VERSION_OVERRIDE=3.0)
add_clc(newest 3 0 * FRAGPU_API=gl FRAGPU_ENGINE=fragment)
add_clc(compute_tiny_textures 2 1 -Largest* FRAGPU_API=gl FRAGPU_ENGINE=compute FRAGPU_MAX_TEXTURE_SIZE=64)
