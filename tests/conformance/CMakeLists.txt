# One suite, which the environment points at each kind of context in turn.

include(sources.cmake)
fragpu_test_program(conformance_tests
    SOURCES ${conformance_sources} native_test.cpp threads_test.cpp property/twin.cpp resident_memory_test.cpp
            imitation/environments.cpp imitation/hook.cpp imitation/imitated_test.cpp
    LIBRARIES fragpu_workloads)
fragpu_use_glad(conformance_tests)
target_link_options(conformance_tests PRIVATE LINKER:--wrap=dlsym,--wrap=glfwGetProcAddress)  # See imitation/hook.cpp.
add_subdirectory(generated EXCLUDE_FROM_ALL)

# add_conformance(<name> <glfw|egl> [ONE_IN <share>] [ENV <VARIABLE=value>...] [ARGS <argument>...])
function(add_conformance name context)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "ONE_IN" "ENV;ARGS")
    if(context STREQUAL "glfw")
        set(launcher ${with_display})
    else()
        set(launcher env -u DISPLAY -u WAYLAND_DISPLAY)
    endif()
    set(program $<TARGET_FILE:conformance_tests>)
    if(arg_ONE_IN)
        list(PREPEND program "${CMAKE_CURRENT_SOURCE_DIR}/sample.sh" ${arg_ONE_IN})
    endif()
    add_test(NAME conformance.${context}.${name}
             COMMAND ${launcher} env FRAGPU_CONTEXT=${context} ${arg_ENV} ${program} ${arg_ARGS})
    # CTest starts the costliest first. Each GLFW run then finds its shaders in the driver's cache, where
    # beside its EGL twin it would compile them too.
    if(context STREQUAL "glfw")
        set_tests_properties(conformance.${context}.${name} PROPERTIES RESOURCE_LOCK display COST 50)
    else()
        set_tests_properties(conformance.${context}.${name} PROPERTIES COST 150)
    endif()
endfunction()

# The largest cases take as long as all the others, so they run in full in egl.newest. Those of sheer size run
# again where arrays are stored or read in another way: on ES, and on the compute engine.
set(not_largest --gtest_filter=-Largest*)
set(largest_sizes_only "--gtest_filter=-LargestWorkloads*:LargestOnOpenCl*")
set(newest_filter_glfw ${not_largest})
set(newest_filter_egl "")
set(es30_filter_glfw ${not_largest})
set(es30_filter_egl ${largest_sizes_only})

# Between them the configurations with this give glslang every shader as GLSL 330, 410, 430, 300 es and 310 es.
set(validated_glfw "")
set(validated_egl "FRAGPU_TEST_GLSLANG=${FRAGPU_GLSLANG}")

# Each element type compiles its own shaders, so most configurations try each algorithm on a few types only.
set(types_glfw "")
set(types_egl FRAGPU_TEST_TYPES=all)

foreach(context glfw egl)
    add_conformance(newest ${context} ARGS ${newest_filter_${context}} ENV FRAGPU_API=gl FRAGPU_ENGINE=fragment
                    ${types_${context}})
    # The overrides make Mesa's compiler and GL calls as old as the version, too.
    add_conformance(gl33 ${context} ARGS ${not_largest} ENV FRAGPU_API=gl FRAGPU_BASELINE=1
                    FRAGPU_WORKAROUNDS=strips,staging_ring,-deferred_reads,-sampled_fetches,-uniforms_as_inputs
                    MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330 ${validated_${context}})
    add_conformance(es30 ${context} ARGS ${es30_filter_${context}}
                    ENV FRAGPU_API=gles FRAGPU_BASELINE=1 MESA_GLES_VERSION_OVERRIDE=3.0 ${validated_${context}})
endforeach()
add_conformance(tiny_textures egl ARGS ${not_largest} ENV FRAGPU_MAX_TEXTURE_SIZE=64 FRAGPU_TUNING=eager)
add_conformance(compute egl ARGS ${largest_sizes_only}
                ENV FRAGPU_API=gl FRAGPU_ENGINE=compute FRAGPU_WORKAROUNDS=strips,staging_ring,-deferred_reads
                    ${validated_egl})
add_conformance(compute_es_tiny_textures egl ARGS ${not_largest}
                ENV FRAGPU_API=gles FRAGPU_ENGINE=compute FRAGPU_MAX_TEXTURE_SIZE=64 ${validated_egl})
add_conformance(compatibility_profile egl ARGS --gtest_filter=Adoption.*:Drawing*:Drivers.*
                ENV FRAGPU_TEST_PROFILE=compatibility)

# What macOS gives: a forward-compatible GL 4.1, whose GLSL has nothing of later versions.
add_conformance(gl41 egl ARGS ${not_largest}
                ENV FRAGPU_API=gl MESA_GL_VERSION_OVERRIDE=4.1FC MESA_GLSL_VERSION_OVERRIDE=410
                    disable_glsl_line_continuations=true ${validated_egl})
add_conformance(apple_limits egl ONE_IN 2 ENV FRAGPU_API=gles MESA_GLES_VERSION_OVERRIDE=3.0 FRAGPU_TEST_LIMITS=apple)

# Other drivers. They are slow, so by default each takes a sample.
set(zink GALLIUM_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1 "FRAGPU_TEST_DRIVER=zink (llvmpipe")
add_conformance(zink egl ONE_IN 4 ENV ${zink} FRAGPU_ENGINE=fragment)
add_conformance(zink_compute egl ONE_IN 4 ENV ${zink} FRAGPU_ENGINE=compute)
add_conformance(softpipe egl ONE_IN 8 ENV GALLIUM_DRIVER=softpipe FRAGPU_TEST_DRIVER=softpipe)
