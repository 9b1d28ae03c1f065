fragpu_test_program(opencl_tests
    SOURCES buffer_test.cpp device_test.cpp kernel_test.cpp
    LIBRARIES fragpu::opencl)
add_test(NAME opencl COMMAND opencl_tests)

# The ICD loader looks for platforms once a process, so the test of having none is a program of its own.
fragpu_test_program(opencl_no_platform_tests SOURCES no_platform_test.cpp LIBRARIES fragpu::opencl)
add_test(NAME opencl.no_platform COMMAND opencl_no_platform_tests)
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/no_vendors")
set_tests_properties(opencl.no_platform PROPERTIES
    ENVIRONMENT "OCL_ICD_VENDORS=${CMAKE_CURRENT_BINARY_DIR}/no_vendors/"
    ENVIRONMENT_MODIFICATION "OCL_ICD_FILENAMES=unset:")
