# Compares arrays with NumPy and SciPy, which drive a calculator that has fragpu's operations.

fragpu_test_program(array_calculator SOURCES calculator.cpp operators.cpp views.cpp algorithms.cpp LIBRARIES fragpu)

function(add_numpy_test name)
    add_test(NAME numpy.${name}
             COMMAND env -u DISPLAY -u WAYLAND_DISPLAY ${ARGN} "FRAGPU_CALCULATOR=$<TARGET_FILE:array_calculator>"
                     "${FRAGPU_NUMPY_PYTHON}" -B -m unittest discover -p "*_test.py" -s "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(numpy.${name} PROPERTIES COST 100)
endfunction()

add_numpy_test(es30_tiny_textures FRAGPU_TEST_HALF=0 FRAGPU_API=gles FRAGPU_BASELINE=1 FRAGPU_MAX_TEXTURE_SIZE=16)
add_numpy_test(compute FRAGPU_TEST_HALF=1 FRAGPU_API=gl FRAGPU_ENGINE=compute)
