// Computes 2x + y in each of three ways, and prints what saxpy.txt has.
#include <exception>
#include <iostream>
#include <vector>

#include <fragpu/clc.hpp>
#include <fragpu/fragpu.hpp>

namespace {

void print(const char* way, const std::vector<float>& values) {
    std::cout << way << ':';
    for (const float value : values) std::cout << ' ' << value;
    std::cout << '\n';
}

}  // namespace

int main() try {
    const fragpu::GPU gpu;
    const auto x = gpu.alloc({1.0f, 2.0f, 3.0f, 4.0f, 5.0f});
    auto y = gpu.alloc({10.0f, 20.0f, 30.0f, 40.0f, 50.0f});

    const auto saxpy =
        gpu.program("float a, float x[], float y[]", "float gpu(int i) { return a * x(i) + y(i); }");
    print("kernel", saxpy.exec(x.size(), {{"a", 2.0f}, {"x", x}, {"y", y}}).read());

    print("expression", (2.0f * x + y).read());

    const fragpu::clc::Program opencl_c(gpu, R"(
        __kernel void saxpy(float a, __global const float* x, __global float* y) {
            y[get_global_id(0)] += a * x[get_global_id(0)];
        })");
    opencl_c.kernel("saxpy").run(x.size(), {2.0f, x, y});
    print("OpenCL C", y.read());
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
