// A dyed stream rolls up into eddies, in a fluid whose edges wrap around. Each step carries the flow along
// itself, and then takes off the push of the pressure that keeps it incompressible, which an FFT finds.
#include <array>
#include <cstdint>
#include <cstdio>
#include <numbers>
#include <stdexcept>
#include <string>

#include <stb_image_write.h>

#include <fragpu/fragpu.hpp>

using namespace fragpu;
using Flow = GPUMemory<std::array<float, 2>>;  // Cells a step, down and across.

constexpr int side = 128;
constexpr float angle_per_cell = 2 * std::numbers::pi_v<float> / side;

Expression<float> divergence(const Flow& flow) {
    const auto down = component(flow, 0), across = component(flow, 1);
    return roll(down, -1, 0) - down + roll(across, -1, 1) - across;
}

Flow incompressible(const Flow& flow) {
    // The five-point Laplacian multiplies each wave by a number.
    const auto bend = 2 * cos(iota<float>(flow.gpu(), side) * angle_per_cell) - 2;
    const auto laplacian = reshaped(bend, {-1, 1}) + slice(bend, Range{.stop = side / 2 + 1});
    const auto pressure = irfft2(where(laplacian < 0, rfft2(divergence(flow)) / laplacian, 0));
    return flow - view_as<Flow::value_type>(
                      stack(pressure - roll(pressure, 1, 0), pressure - roll(pressure, 1, 1), -1));
}

void save(const GPUMemory<float>& dye, const std::string& path) {
    const auto water = dye.gpu().alloc<float>({16, 32, 64}), ink = dye.gpu().alloc<float>({255, 176, 48});
    const auto pixels = cast<std::uint8_t>(round(water + reshaped(dye, {side, side, 1}) * (ink - water)));
    if (!stbi_write_png(path.c_str(), side, side, 3, pixels.read().data(), 0))
        throw std::runtime_error("cannot write " + path);
}

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("usage: fluid FOLDER");
    const GPU gpu;
    const GPUProgram carry = gpu.program("wrap vec2 flow[][], wrap float dye[][]", R"(
        void gpu(int row, int col, out vec2 new_flow, out float new_dye) {
            vec2 origin = vec2(row, col) - flow(row, col);
            new_flow = sample(flow, origin);
            new_dye = sample(dye, origin);
        })");

    const auto stream = tanh((side / 4.0f - abs(iota<float>(gpu, {side, 1}) - side / 2.0f)) / 2);
    const auto ripple = 0.05f * sin(2 * angle_per_cell * iota<float>(gpu, side));
    GPUMemory<float> dye = broadcast_to((stream + 1) / 2, {side, side});
    Flow flow = view_as<Flow::value_type>(
        stack(broadcast_to(ripple, dye.shape()), broadcast_to(stream, dye.shape()), -1));

    std::printf("%5s %10s %12s\n", "step", "energy", "divergence");
    for (int step = 1; step <= 200; ++step) {
        carry.exec_into({flow, dye}, {{"flow", flow}, {"dye", dye}});
        flow = incompressible(flow);
        if (step % 50 != 0) continue;
        save(dye, std::string(argv[1]) + "/dye-" + std::to_string(step) + ".png");
        std::printf("%5d %10.6f %12.1e\n", step, mean(view_as<float>(flow * flow)),
                    max_value(abs(divergence(flow))));
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
