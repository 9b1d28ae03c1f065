// Heat spreads from a spot on an insulated plate, by explicit finite differences. The total stays the same
// and, until the heat nears an edge, its mean squared distance from the spot grows by 4 * rate a step.
#include <cstdio>

#include <fragpu/fragpu.hpp>

using namespace fragpu;

int main() try {
    const GPU gpu;
    const GPUProgram squared_distance = gpu.program("vec2 spot", R"(
        float gpu(int row, int col) {
            vec2 away = vec2(row, col) - spot;
            return dot(away, away);
        })");
    // With `clamp`, the cell beyond an edge is as hot as the edge, so no heat leaves.
    const GPUProgram diffuse = gpu.program("float rate, clamp float heat[][]", R"(
        float gpu(int row, int col) {
            float around = heat(row - 1, col) + heat(row + 1, col) + heat(row, col - 1) + heat(row, col + 1);
            return heat(row, col) + rate * (around - 4.0 * heat(row, col));
        })");

    const GPUMemory<float> r2 = squared_distance.exec({192, 256}, {{"spot", {90, 140}}});
    GPUMemory<float> heat = 100 * exp(-r2 / 64);
    const Args args = {{"rate", 0.2}, {"heat", heat}};  // Stable up to a rate of 0.25.

    std::printf("%5s %10s %10s %10s\n", "step", "peak", "total", "spread");
    for (int step = 1; step <= 600; ++step) {
        diffuse.exec_into(heat, args);  // In place: the kernel reads the step before.
        if (step % 100 == 0) {
            const float total = sum(heat);
            std::printf("%5d %10.4f %10.2f %10.3f\n", step, max_value(heat), total, dot(heat, r2) / total);
        }
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
