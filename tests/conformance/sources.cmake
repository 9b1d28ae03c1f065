# The tests that run everywhere, in a browser too.
set(conformance_sources
    adoption_test.cpp algorithms/bad_indices_test.cpp algorithms/errors_test.cpp
    algorithms/expressions_test.cpp algorithms/generators_test.cpp algorithms/histogram_test.cpp
    algorithms/matrices_test.cpp algorithms/memory_test.cpp algorithms/moving_test.cpp
    algorithms/operators_test.cpp algorithms/reductions_test.cpp algorithms/scans_test.cpp
    algorithms/doubles_test.cpp algorithms/promotion_test.cpp
    algorithms/sorting_test.cpp arguments_test.cpp barriers_test.cpp caches_test.cpp context_test.cpp
    drawing_test.cpp double_math_test.cpp drivers_test.cpp hostile_state.cpp
    elements_test.cpp engines_test.cpp errors_test.cpp f64_arithmetic_test.cpp f64_test.cpp faults_test.cpp
    bit_functions_test.cpp exact_math_test.cpp geometry_test.cpp helpers_test.cpp indexing_test.cpp
    known_faults_test.cpp loops_test.cpp math_test.cpp memory_test.cpp names_test.cpp property/arrays.cpp
    property/kernel.cpp property_calls_test.cpp property_kernels_test.cpp random_test.cpp results_test.cpp
    schedules/loop_nest.cpp schedules/schedules_test.cpp sizes_test.cpp submit_test.cpp workloads_test.cpp)
list(APPEND conformance_sources
    language/array_arguments_test.cpp language/assert_test.cpp language/cases.cpp language/checks_test.cpp
    language/control_flow_test.cpp language/conversions_test.cpp language/diagnostics_test.cpp
    language/dialect_test.cpp language/doubles_test.cpp language/extents_test.cpp language/floats_test.cpp
    language/float_algebra_test.cpp language/include_test.cpp language/integers_test.cpp
    language/large_kernels_test.cpp
    language/loop_limits_test.cpp language/maths_test.cpp language/order_test.cpp language/printf_test.cpp
    language/sample_test.cpp language/signature_test.cpp language/variables_test.cpp)
list(APPEND conformance_sources
    arrays/changes_test.cpp arrays/new_elements_test.cpp arrays/row_passes_test.cpp arrays/signals_test.cpp
    arrays/views_test.cpp)
list(TRANSFORM conformance_sources PREPEND "${CMAKE_CURRENT_LIST_DIR}/")

# The generated kernels. The suite runs a few, and scripts/test-generated many, from a program of their own.
set(generated_sources
    arithmetic.cpp author.cpp batch.cpp digest.cpp generated_test.cpp inputs.cpp kernel.cpp places.cpp
    random_builtins.cpp random_places.cpp random_statements.cpp random_terms.cpp statements.cpp terms.cpp types.cpp)
list(TRANSFORM generated_sources PREPEND "${CMAKE_CURRENT_LIST_DIR}/generated/")
list(APPEND conformance_sources ${generated_sources})
list(APPEND generated_sources "${CMAKE_CURRENT_LIST_DIR}/property/arrays.cpp")
