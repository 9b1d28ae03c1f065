# One suite, which the environment points at each kind of context in turn.

include(sources.cmake)
fragpu_test_program(conformance_tests
    SOURCES ${conformance_sources} native_test.cpp threads_test.cpp property/twin.cpp resident_memory_test.cpp
            imitation/environments.cpp imitation/hook.cpp imitation/imitated_test.cpp
    LIBRARIES fragpu_workloads)
fragpu_use_glad(conformance_tests)
target_link_options(conformance_tests PRIVATE LINKER:--wrap=dlsym,--wrap=glfwGetProcAddress)  # See imitation/hook.cpp.
add_subdirectory(generated EXCLUDE_FROM_ALL)

# add_conformance(<name> <glfw|egl> [ONE_IN <share> PART <part>] [FILTER <filter>] [ENV <VARIABLE=value>...])
function(add_conformance name context)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "ONE_IN;PART;FILTER" "ENV")
    if(context STREQUAL "glfw")
        set(launcher ${with_display})
    else()
        set(launcher env -u DISPLAY -u WAYLAND_DISPLAY)
    endif()
    set(command $<TARGET_FILE:conformance_tests>)
    if(NOT arg_FILTER)
        list(PREPEND command "${CMAKE_CURRENT_SOURCE_DIR}/run.sh" ${arg_ONE_IN} ${arg_PART})
    elseif(arg_ONE_IN)
        set(command ${sample} ${arg_ONE_IN} ${arg_PART} ${command} "--gtest_filter=${arg_FILTER}")
    else()
        list(APPEND command "--gtest_filter=${arg_FILTER}")
    endif()
    add_test(NAME conformance.${context}.${name}
             COMMAND ${launcher} env FRAGPU_CONTEXT=${context} ${arg_ENV} ${command})
    # CTest starts the costliest first. The small samples then find many of their shaders in the driver's cache.
    if(context STREQUAL "glfw")
        set_tests_properties(conformance.${context}.${name} PROPERTIES RESOURCE_LOCK display COST 50)
    elseif(arg_ONE_IN EQUAL 2)
        set_tests_properties(conformance.${context}.${name} PROPERTIES COST 150)
    else()
        set_tests_properties(conformance.${context}.${name} PROPERTIES COST 110)
    endif()
endfunction()

# Between them the configurations with this give glslang the shaders as GLSL 330, 410, 430, 300 es and 310 es.
set(validated "FRAGPU_TEST_GLSLANG=${FRAGPU_GLSLANG}")

set(newest FRAGPU_API=gl FRAGPU_ENGINE=fragment)
# The overrides make Mesa's compiler and GL calls as old as the version, too.
set(es30 FRAGPU_API=gles FRAGPU_BASELINE=1 MESA_GLES_VERSION_OVERRIDE=3.0)
set(gl33 FRAGPU_API=gl FRAGPU_BASELINE=1 MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330
         FRAGPU_WORKAROUNDS=strips,staging_ring,-deferred_reads,-sampled_fetches,-uniforms_as_inputs)
set(compute FRAGPU_API=gl FRAGPU_ENGINE=compute FRAGPU_WORKAROUNDS=strips,staging_ring,-deferred_reads)

# Each test runs in one of these two. Each element type compiles its own shaders, so only the first tries the
# algorithms on all of them.
add_conformance(newest egl ONE_IN 2 PART 0 ENV ${newest} FRAGPU_TEST_TYPES=all)
add_conformance(es30 egl ONE_IN 2 PART 1 ENV ${es30} ${validated})

# The largest cases take as long as all the others. Those of sheer size matter again where arrays are stored or read
# in another way: on ES, and on the compute engine.
set(of_sheer_size "Largest*-LargestWorkloads*:LargestOnOpenCl*")
add_conformance(newest_largest egl ONE_IN 6 PART 0 FILTER Largest* ENV ${newest})
add_conformance(es30_largest egl ONE_IN 4 PART 1 FILTER ${of_sheer_size} ENV ${es30} ${validated})
add_conformance(compute_largest egl ONE_IN 4 PART 3 FILTER ${of_sheer_size} ENV ${compute} ${validated})

add_conformance(compute egl ONE_IN 4 PART 0 ENV ${compute} ${validated})
add_conformance(compute_es_tiny_textures egl ONE_IN 4 PART 1
                ENV FRAGPU_API=gles FRAGPU_ENGINE=compute FRAGPU_MAX_TEXTURE_SIZE=64 ${validated})

add_conformance(gl33 egl ONE_IN 8 PART 1 ENV ${gl33} ${validated})
add_conformance(gl33 glfw ONE_IN 16 PART 1 ENV ${gl33})
add_conformance(newest glfw ONE_IN 16 PART 2 ENV ${newest})
add_conformance(es30 glfw ONE_IN 16 PART 3 ENV ${es30})
add_conformance(tiny_textures egl ONE_IN 8 PART 2 ENV FRAGPU_MAX_TEXTURE_SIZE=64 FRAGPU_TUNING=eager)
add_conformance(compatibility_profile egl FILTER Adoption.*:Drawing*:Drivers.* ENV FRAGPU_TEST_PROFILE=compatibility)

# What macOS gives: a forward-compatible GL 4.1, whose GLSL has nothing of later versions.
add_conformance(gl41 egl ONE_IN 16 PART 4
                ENV FRAGPU_API=gl MESA_GL_VERSION_OVERRIDE=4.1FC MESA_GLSL_VERSION_OVERRIDE=410
                    disable_glsl_line_continuations=true ${validated})
add_conformance(apple_limits egl ONE_IN 8 PART 7
                ENV FRAGPU_API=gles MESA_GLES_VERSION_OVERRIDE=3.0 FRAGPU_TEST_LIMITS=apple)

# Other drivers.
set(zink GALLIUM_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1 "FRAGPU_TEST_DRIVER=zink (llvmpipe")
add_conformance(zink egl ONE_IN 16 PART 0 ENV ${zink} FRAGPU_ENGINE=fragment)
add_conformance(zink_compute egl ONE_IN 16 PART 6 ENV ${zink} FRAGPU_ENGINE=compute)
add_conformance(softpipe egl ONE_IN 16 PART 0 ENV GALLIUM_DRIVER=softpipe FRAGPU_TEST_DRIVER=softpipe)
