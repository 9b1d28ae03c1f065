// The example in docs/opencl.md.
#include <exception>
#include <iostream>
#include <vector>

#include <fragpu/opencl.hpp>

int main() try {
    const fragpu::opencl::Device device;
    const auto axpy = device.kernel(R"(
        __kernel void axpy(float a, __global const float* x, __global float* y) {
            y[get_global_id(0)] += a * x[get_global_id(0)];
        })",
                                    "axpy");
    const auto x = device.alloc(std::vector{1.0f, 2.0f, 3.0f});
    const auto y = device.zeros<float>(3);
    axpy.run(x.size(), {2.0f, x, y});
    const std::vector<float> result = y.read();

    std::cout << result[0] << ' ' << result[1] << ' ' << result[2] << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
