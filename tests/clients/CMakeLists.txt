# Other people's libraries and programs under `fragpu cl`. tests/icd/command.sh has clinfo.

find_package(OpenCL 1.2 REQUIRED)
find_package(CLBlast CONFIG REQUIRED)
fragpu_test_program(client_tests
    SOURCES boost_compute_test.cpp clblast_test.cpp fixture.cpp vkfft_test.cpp
    LIBRARIES fragpu_peers clblast OpenCL::OpenCL)
target_compile_definitions(client_tests PRIVATE CL_TARGET_OPENCL_VERSION=120)
add_dependencies(client_tests fragpu_icd)

set(cl $<TARGET_FILE:fragpu_program> cl)
set(es30 env FRAGPU_API=gles FRAGPU_ENGINE=fragment FRAGPU_BASELINE=1 MESA_GLES_VERSION_OVERRIDE=3.0 ${cl})
set(pyopencl "${FRAGPU_NUMPY_PYTHON}" -B -m unittest discover -p "*_test.py" -s "${CMAKE_CURRENT_SOURCE_DIR}")

add_test(NAME clients.libraries.es30 COMMAND ${es30} "${sample}" 2 0 $<TARGET_FILE:client_tests>)
add_test(NAME clients.libraries.automatic COMMAND ${cl} "${sample}" 2 1 $<TARGET_FILE:client_tests>)
add_test(NAME clients.pyopencl.es30 COMMAND ${es30} ${pyopencl})
add_test(NAME clients.pyopencl.automatic COMMAND ${cl} ${pyopencl} -k elementwise -k reductions -k scan -k cache)
add_test(NAME clients.clpeak COMMAND ${cl} bash "${CMAKE_CURRENT_SOURCE_DIR}/clpeak.sh")
