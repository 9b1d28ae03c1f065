fragpu_test_program(cli_tests
    SOURCES argument_test.cpp expression_test.cpp files_test.cpp progress_test.cpp
    LIBRARIES fragpu_cli)
add_test(NAME cli.units COMMAND cli_tests)

# The first python3 on the PATH is often a virtual environment's, without the system's NumPy.
if(NOT FRAGPU_NUMPY_PYTHON)
    cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST folders)
    foreach(folder IN LISTS folders ITEMS /usr/bin)
        execute_process(COMMAND "${folder}/python3" -c "import numpy, scipy, PIL, png"
                        RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
        if(status EQUAL 0)
            set(FRAGPU_NUMPY_PYTHON "${folder}/python3" CACHE FILEPATH "A Python 3 for the tests" FORCE)
            break()
        endif()
    endforeach()
endif()
if(NOT FRAGPU_NUMPY_PYTHON)
    message(FATAL_ERROR "The tests need a Python 3 with NumPy, SciPy, Pillow and PyPNG: install them (python3-numpy, "
                        "python3-scipy, python3-pil and python3-png on Debian), or set FRAGPU_NUMPY_PYTHON to such an interpreter")
endif()

foreach(topic IN ITEMS bad_input bench commands expressions kernel_files npy npz opencl_c picture_input
                       picture_output tables tiff)
    add_test(NAME cli.${topic}
             COMMAND "${FRAGPU_NUMPY_PYTHON}" -B -m unittest ${topic}_test
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/program")
    set_tests_properties(cli.${topic} PROPERTIES ENVIRONMENT "FRAGPU_PROGRAM=$<TARGET_FILE:fragpu_program>")
endforeach()
