# For scripts/test-generated. Unoptimised, the host would take as long over a kernel as the driver.
fragpu_test_program(generated_tests SOURCES ${generated_sources} LIBRARIES fragpu_workloads)
target_compile_options(generated_tests PRIVATE -O1)
