#include <exception>
#include <iostream>
#include <vector>

#include <fragpu/fragpu.hpp>

int main() try {
    const fragpu::GPU gpu;
    const auto saxpy =
        gpu.program("float a, float x[], float y[]", "float gpu(int i) { return a * x(i) + y(i); }");
    const auto x = gpu.alloc(std::vector{1.0f, 2.0f, 3.0f, 4.0f, 5.0f});
    const std::vector y{10.0f, 20.0f, 30.0f, 40.0f, 50.0f};
    const std::vector<float> z = saxpy.exec(x.size(), {{"a", 2.0f}, {"x", x}, {"y", y}}).read();

    const char* separator = "";
    for (const float value : z) {
        std::cout << separator << value;
        separator = " ";
    }
    std::cout << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
