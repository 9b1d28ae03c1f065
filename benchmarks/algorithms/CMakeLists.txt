# A program of its own, so that the fragpu program needs neither Boost.Compute nor CLBlast.
add_executable(algorithm_bench
    arithmetic.cpp axes.cpp cases.cpp contest.cpp main.cpp matrices.cpp moving.cpp sorting.cpp)
fragpu_configure_target(algorithm_bench)
target_link_libraries(algorithm_bench PRIVATE fragpu_benchmarks fragpu_cli fragpu_peers)
