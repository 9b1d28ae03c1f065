// Prints what each accurate function costs beside the driver's own, as the table in docs/maths.md.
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

Cost measure(const GPU& gpu, const GPUMemory<float>& input, const std::string& call, Math math) {
    const std::string source = "float gpu(int i) { float x = a(i); return " + call + "; }";
    const std::vector<float> few(4, 0.5F);
    GPUMemory<float> small = gpu.zeros<float>(few.size());
    GPUMemory<float> large = gpu.zeros<float>(length);
    GPUProgram program;
    const double first = milliseconds(gpu, [&] {
        program = gpu.program("float a[]", source, {.math = math});
        program.exec_into(small, {{"a", few}});
    });
    std::array<double, 15> runs{};
    for (double& run : runs) run = milliseconds(gpu, [&] { program.exec_into(large, {{"a", input}}); });
    return {first, std::ranges::min(runs)};
}

void print_costs() {
    const GPU gpu;
    const GPUMemory<float> input =
        gpu.program("", "float gpu(int i) { return fract(float(i) * 1e-3); }").exec(length);
    std::printf("%s\n%-18s %19s %19s\n", gpu.info().name.c_str(), "accurate, fast", "ms a run",
                "ms to compile");
    for (const char* call :
         {"x", "sin(x)", "cos(x)", "tan(x)", "asin(x)", "acos(x)", "atan(x)", "atan(x, 0.5 - x)", "sinh(x)",
          "cosh(x)", "tanh(x)", "exp(x)", "exp2(x)", "log(x)", "log2(x)", "pow(x, 0.5 - x)",
          "random_uniform(7, i, 0)", "random_normal(7, i, 0)"}) {
        const Cost accurate = measure(gpu, input, call, Math::accurate);
        const Cost fast = measure(gpu, input, call, Math::fast);
        std::printf("%-18s %9.3f %9.3f %9.1f %9.1f\n", call, accurate.run, fast.run, accurate.first,
                    fast.first);
    }
}

}  // namespace
}  // namespace fragpu

int main() {
    try {
        fragpu::print_costs();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
