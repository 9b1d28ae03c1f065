#include "workloads/stencil.hpp"

#include <algorithm>
#include <cstdint>

#include "support/rounding.hpp"
#include "workloads/java_random.hpp"
#include "workloads/opencl_runner.hpp"
#include "workloads_shaders.hpp"

namespace fragpu::workloads {
namespace {

class StencilOnShaders final : public ShaderRunner<float> {
public:
    StencilOnShaders(const Stencil& work, const GPU& gpu)
        : DeviceRunner(gpu, gpu.zeros<float>({work.rows, work.cols})),
          work_(work),
          apply_(gpu.program("float a[][]", shader_file("stencil.glsl"))),
          grid_(gpu.zeros<float>(result.shape())) {}

    void load() override { grid_.write(work_.grid); }
    void step() override { apply_.exec_into(result, {{"a", grid_}}); }

private:
    const Stencil& work_;
    GPUProgram apply_;
    GPUMemory<float> grid_;
};

template <class Device>
class StencilOnOpenCl final : public OpenClRunner<float, Device> {
    using Base = OpenClRunner<float, Device>;
    using Base::result, Base::size;

public:
    StencilOnOpenCl(const Stencil& work, const Device& on)
        : Base(on, on.template zeros<float>(work.grid.size())),
          work_(work),
          apply_(on.kernel(shader_file("stencil.cl"), "stencil")),
          grid_(on.template zeros<float>(size())) {}

    void load() override { grid_.write(work_.grid); }

    void step() override {
        // A group must fit within the grid.
        const std::size_t width = std::clamp<std::size_t>(work_.cols, 1, 64);
        const std::size_t height = std::clamp<std::size_t>(work_.rows, 1, 4);
        apply_.run(
            {round_up(work_.cols, width), round_up(work_.rows, height)}, {width, height},
            {grid_, result, static_cast<std::int32_t>(work_.rows), static_cast<std::int32_t>(work_.cols)});
    }

private:
    const Stencil& work_;
    KernelOn<Device> apply_;
    BufferOn<float, Device> grid_;
};

class StencilOnHost final : public HostRunner<float> {
public:
    explicit StencilOnHost(const Stencil& work) : HostRunner(work.grid.size()), work_(work) {}

    void step() override {
        const auto& [rows, cols, a] = work_;
        for (std::size_t row = 0, at = 0; row < rows; ++row) {
            for (std::size_t col = 0; col < cols; ++col, ++at) {
                result[at] = (row > 0 ? a[at - cols] : 0) + (row + 1 < rows ? a[at + cols] : 0) +
                             (col > 0 ? a[at - 1] : 0) + (col + 1 < cols ? a[at + 1] : 0) - 4 * a[at];
            }
        }
    }

private:
    const Stencil& work_;
};

}  // namespace

Stencil::Stencil(std::size_t row_count, std::size_t col_count)
    : rows(row_count), cols(col_count), grid(rows * cols) {
    JavaRandom random(5);
    for (float& value : grid) value = static_cast<float>(random.next_bits(20) + 1);
}

RunnerPtr<float> Stencil::on(const GPU& gpu) const { return std::make_unique<StencilOnShaders>(*this, gpu); }

RunnerPtr<float> Stencil::on(const opencl::Device& device) const {
    return std::make_unique<StencilOnOpenCl<opencl::Device>>(*this, device);
}

RunnerPtr<float> Stencil::on(const ClcDevice& device) const {
    return std::make_unique<StencilOnOpenCl<ClcDevice>>(*this, device);
}

RunnerPtr<float> Stencil::on_host() const { return std::make_unique<StencilOnHost>(*this); }

}  // namespace fragpu::workloads
