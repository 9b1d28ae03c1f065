# One suite, which the environment points at each kind of context in turn.

fragpu_test_program(conformance_tests
    SOURCES adoption_test.cpp arguments_test.cpp caches_test.cpp context_test.cpp drawing_test.cpp
            elements_test.cpp engines_test.cpp errors_test.cpp faults_test.cpp helpers_test.cpp
            f64_arithmetic_test.cpp f64_test.cpp
            indexing_test.cpp known_faults_test.cpp loops_test.cpp math_test.cpp memory_test.cpp
            names_test.cpp property_calls_test.cpp property_kernels_test.cpp property/arrays.cpp
            property/kernel.cpp property/twin.cpp random_test.cpp results_test.cpp sizes_test.cpp
            threads_test.cpp workloads_test.cpp
    LIBRARIES fragpu_workloads)
fragpu_use_glad(conformance_tests)

# add_conformance(<name> <glfw|egl> [ENV <VARIABLE=value>...] [ARGS <argument>...])
function(add_conformance name context)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "ENV;ARGS")
    if(context STREQUAL "glfw")
        set(launcher "${FRAGPU_XVFB_RUN}" --auto-servernum)
    else()
        set(launcher env -u DISPLAY -u WAYLAND_DISPLAY)
    endif()
    add_test(NAME conformance.${context}.${name}
             COMMAND ${launcher} env FRAGPU_CONTEXT=${context} ${arg_ENV} $<TARGET_FILE:conformance_tests> ${arg_ARGS})
    # CTest starts the costliest first. Each GLFW run then finds its shaders in the driver's cache, where
    # beside its EGL twin it would compile them too.
    if(context STREQUAL "glfw")
        set_tests_properties(conformance.${context}.${name} PROPERTIES RESOURCE_LOCK display COST 50)
    else()
        set_tests_properties(conformance.${context}.${name} PROPERTIES COST 150)
    endif()
endfunction()

# The largest cases take as long as all the others. The kind of context makes no difference to them, so
# they run once for each version of GL, and those that use OpenCL alone only in egl.compute.
set(not_largest --gtest_filter=-Largest*)
set(filter_glfw ${not_largest})
set(filter_egl --gtest_filter=-LargestOnOpenCl.*)

foreach(context glfw egl)
    add_conformance(newest ${context} ARGS ${filter_${context}} ENV FRAGPU_API=gl FRAGPU_ENGINE=fragment)
    # The overrides make Mesa's compiler and GL calls as old as the version, too.
    add_conformance(gl33 ${context} ARGS ${filter_${context}} ENV FRAGPU_API=gl FRAGPU_BASELINE=1
                    FRAGPU_WORKAROUNDS=strips,staging_ring,-deferred_reads,-sampled_fetches,-uniforms_as_inputs
                    MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330)
    add_conformance(es30 ${context} ARGS ${filter_${context}}
                    ENV FRAGPU_API=gles FRAGPU_BASELINE=1 MESA_GLES_VERSION_OVERRIDE=3.0)
endforeach()
add_conformance(tiny_textures egl ARGS ${not_largest} ENV FRAGPU_MAX_TEXTURE_SIZE=64)
add_conformance(compute egl ENV FRAGPU_API=gl FRAGPU_ENGINE=compute FRAGPU_WORKAROUNDS=strips,staging_ring,-deferred_reads)
add_conformance(compute_es_tiny_textures egl ARGS ${not_largest}
                ENV FRAGPU_API=gles FRAGPU_ENGINE=compute FRAGPU_MAX_TEXTURE_SIZE=64)
