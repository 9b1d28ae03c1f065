# The parts of the library outside the compiler that need no context.
fragpu_test_program(core_tests SOURCES layout_test.cpp shape_test.cpp LIBRARIES fragpu::fragpu)
add_test(NAME core COMMAND core_tests)
