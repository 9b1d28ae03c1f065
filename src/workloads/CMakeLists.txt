# The reference workloads, for the demo, the benchmark and the tests.
add_library(fragpu_workloads STATIC
    automaton.cpp double_add.cpp mandelbrot.cpp packed_automaton.cpp stencil.cpp vector_add.cpp)
fragpu_configure_target(fragpu_workloads)
fragpu_embed_shaders(fragpu_workloads workloads fragpu::workloads)
# In a browser nothing calls the OpenCL runners, so the linker drops them.
target_link_libraries(fragpu_workloads PUBLIC fragpu::fragpu $<TARGET_NAME_IF_EXISTS:fragpu_opencl>)
