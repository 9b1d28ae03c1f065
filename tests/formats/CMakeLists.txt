fragpu_test_program(formats_tests SOURCES npy_test.cpp picture_test.cpp table_test.cpp LIBRARIES fragpu_formats)
add_test(NAME formats.units COMMAND formats_tests)
