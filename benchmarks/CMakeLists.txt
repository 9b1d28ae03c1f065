# What `fragpu bench` measures. The baselines call GL directly, so this uses the library's internals.
add_library(fragpu_benchmarks STATIC
    bare_gl.cpp clc/cases.cpp launch.cpp measure.cpp ordinary/cases.cpp ordinary/duel.cpp overlap.cpp
    report.cpp row.cpp suite.cpp table.cpp)
fragpu_configure_target(fragpu_benchmarks)
fragpu_embed_shaders(fragpu_benchmarks baselines fragpu::benchmarks)
fragpu_embed_shaders(fragpu_benchmarks ordinary fragpu::ordinary)
fragpu_use_glad(fragpu_benchmarks)
target_include_directories(fragpu_benchmarks PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(fragpu_benchmarks PUBLIC fragpu_workloads)

add_executable(math_cost EXCLUDE_FROM_ALL math_cost.cpp)
fragpu_configure_target(math_cost)
target_link_libraries(math_cost PRIVATE fragpu::fragpu)
