# These run everywhere, in a browser too.
set(clc_sources
    addresses_test.cpp
    builtins_test.cpp
    choice_test.cpp
    direct_plan_test.cpp
    general_plan_test.cpp
    groups_plan_test.cpp
    interface_test.cpp
    inverted_loops_test.cpp
    inverted_plan_test.cpp
    inverted_steps_test.cpp
    inverted_sweeps_test.cpp
    language_test.cpp
    mirror_test.cpp
    phases_plan_test.cpp
    row_test.cpp
    staged_plan_test.cpp
    workloads_test.cpp)
list(TRANSFORM clc_sources PREPEND "${CMAKE_CURRENT_LIST_DIR}/")
