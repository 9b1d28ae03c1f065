fragpu_test_program(peer_tests
    SOURCES blas_test.cpp boost_compute_test.cpp expression_test.cpp
    LIBRARIES fragpu_peers)
add_test(NAME peers COMMAND peer_tests)
# Nearly all the time goes to PoCL's compiler. These halve it: no optimising, and one build for all group sizes.
set_tests_properties(peers PROPERTIES ENVIRONMENT
    "FRAGPU_CONTEXT=egl;POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable;POCL_WORK_GROUP_SPECIALIZATION=0")
