# The tests of a build for Windows. scripts/test-windows runs them under Wine.
find_package(glfw3 3.3 REQUIRED)

include(../conformance/sources.cmake)
fragpu_test_program(conformance_tests
    SOURCES ${conformance_sources} ../conformance/threads_test.cpp ../conformance/property/twin.cpp
    LIBRARIES fragpu_workloads)
fragpu_use_glad(conformance_tests)
if(MINGW)
    set(reference_math "${CMAKE_CURRENT_BINARY_DIR}/libreference_math.a")
    add_custom_command(
        OUTPUT "${reference_math}"
        COMMAND "${CMAKE_DLLTOOL}" -d "${CMAKE_CURRENT_SOURCE_DIR}/reference_math.def" -l "${reference_math}"
        DEPENDS reference_math.def
        VERBATIM)
    target_sources(conformance_tests PRIVATE "${reference_math}" reference_math.cpp)
    set_source_files_properties(reference_math.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
    target_link_libraries(conformance_tests PRIVATE "${reference_math}" quadmath)
endif()

# The tests that compare with OpenCL, for which Windows itself has no device.
set(on_opencl "Workloads.*:LargestWorkloads.*:LargestOnOpenCl.*:Property.KernelsAgreeWithTheHostAndWithOpenCL")

# add_conformance(<name> <filter> <VARIABLE=value>...)
function(add_conformance name filter)
    add_test(NAME conformance.${name} COMMAND conformance_tests "--gtest_filter=${filter}")
    set_tests_properties(conformance.${name} PROPERTIES ENVIRONMENT "${ARGN}")
endfunction()

add_conformance(glfw "-${on_opencl}" FRAGPU_CONTEXT=glfw FRAGPU_ENGINE=fragment)
add_conformance(wgl "-${on_opencl}:Largest*" FRAGPU_CONTEXT=wgl FRAGPU_ENGINE=compute
                FRAGPU_WORKAROUNDS=strips,staging_ring,-deferred_reads)
# Wine hands OpenCL on to the system's own.
add_conformance(opencl "${on_opencl}-Largest*" FRAGPU_CONTEXT=glfw)

include(../clc/sources.cmake)
fragpu_test_program(clc_tests SOURCES ${clc_sources} LIBRARIES fragpu_workloads)
add_test(NAME clc COMMAND clc_tests --gtest_filter=-Largest*)

fragpu_test_program(wgl_host_tests SOURCES wgl_host_test.cpp LIBRARIES fragpu::fragpu)
add_test(NAME hosts.wgl COMMAND wgl_host_tests)

add_executable(static_objects ../hosts/static_objects.cpp)
fragpu_configure_target(static_objects)
target_link_libraries(static_objects PRIVATE fragpu::fragpu)
foreach(context glfw wgl)
    add_test(NAME hosts.static_objects.${context} COMMAND static_objects)
    set_tests_properties(hosts.static_objects.${context} PROPERTIES ENVIRONMENT FRAGPU_CONTEXT=${context})
endforeach()

find_program(FRAGPU_NUMPY_PYTHON NAMES python3 python REQUIRED DOC "A Python 3 with NumPy and Pillow")
add_test(NAME cli.paths COMMAND "${FRAGPU_NUMPY_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/paths_test.py"
                                ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:fragpu_program>)
