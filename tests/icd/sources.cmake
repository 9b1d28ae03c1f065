# These run everywhere, in a browser too.
set(icd_sources
    fixture.cpp buffers_test.cpp events_test.cpp faults_test.cpp handles_test.cpp kernels_test.cpp programs_test.cpp)
list(TRANSFORM icd_sources PREPEND "${CMAKE_CURRENT_LIST_DIR}/")
