// Prints what each accurate function costs beside the driver's own, and what doubles cost, as in
// docs/performance.md.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

#include <fragpu/fragpu.hpp>

namespace fragpu {
namespace {

constexpr std::size_t length = 1 << 22;

struct Cost {
    double first = 0;  ///< Milliseconds to compile the kernel and run it on four elements.
    double run = 0;    ///< The least milliseconds that a run took.
};

template <class Work>
double milliseconds(const GPU& gpu, Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    gpu.finish();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// `call` is of `x` and the next element `y`, which have the GLSL type `type`.
template <class T>
Cost measure(const GPUMemory<T>& input, const std::string& type, const std::string& call,
             Math math = Math::accurate) {
    const GPU gpu = input.gpu();
    const std::string source =
        type + " gpu(int i) { " + type + " x = a(i), y = a(i + 1); return " + call + "; }";
    const std::vector<T> few(4, 0.5F);
    GPUMemory<T> small = gpu.zeros<T>(few.size());
    GPUMemory<T> large = gpu.zeros<T>(length);
    GPUProgram program;
    const double first = milliseconds(gpu, [&] {
        program = gpu.program(type + " a[]", source, {.math = math});
        program.exec_into(small, {{"a", few}});
    });
    std::array<double, 15> runs{};
    for (double& run : runs) run = milliseconds(gpu, [&] { program.exec_into(large, {{"a", input}}); });
    return {first, std::ranges::min(runs)};
}

void print_double_costs(const GPU& gpu) {
    const GPUMemory<double> input =
        gpu.program("", "double gpu(int i) { return fract(float(i) * 1e-3); }").exec<double>(length);
    std::printf("\n%-18s %19s %19s\n", "double, f64", "ns an element", "ms to compile");
    for (const char* call : {"x", "x + y", "x * y", "exp(x)", "log(x)", "sin(x)", "erf(x)", "pow(x, y)"}) {
        const Cost native = measure(input, "double", call);
        const Cost emulated = measure(input, "f64", call);
        std::printf("%-18s %9.3f %9.3f %9.1f %9.1f\n", call, native.run * 1e6 / length,
                    emulated.run * 1e6 / length, native.first, emulated.first);
    }
}

void print_costs(const GPU& gpu) {
    const GPUMemory<float> input =
        gpu.program("", "float gpu(int i) { return fract(float(i) * 1e-3); }").exec(length);
    std::printf("%s\n%-18s %19s %19s\n", gpu.info().name.c_str(), "accurate, fast", "ms a run",
                "ms to compile");
    for (const char* call :
         {"x", "sin(x)", "cos(x)", "tan(x)", "asin(x)", "acos(x)", "atan(x)", "atan(x, 0.5 - x)", "sinh(x)",
          "cosh(x)", "tanh(x)", "exp(x)", "exp2(x)", "log(x)", "log2(x)", "pow(x, 0.5 - x)",
          "random_uniform(7, i, 0)", "random_normal(7, i, 0)"}) {
        const Cost accurate = measure(input, "float", call, Math::accurate);
        const Cost fast = measure(input, "float", call, Math::fast);
        std::printf("%-18s %9.3f %9.3f %9.1f %9.1f\n", call, accurate.run, fast.run, accurate.first,
                    fast.first);
    }
}

}  // namespace
}  // namespace fragpu

int main() {
    try {
        const fragpu::GPU gpu;
        fragpu::print_costs(gpu);
        fragpu::print_double_costs(gpu);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
