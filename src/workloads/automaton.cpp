#include "workloads/automaton.hpp"

#include <utility>

#include "workloads/java_random.hpp"
#include "workloads/opencl_runner.hpp"
#include "workloads_shaders.hpp"

namespace fragpu::workloads {
namespace {

using Cell = Automaton::Value;

class AutomatonOnShaders final : public ShaderRunner<Cell> {
public:
    AutomatonOnShaders(const Automaton& work, const GPU& gpu)
        : DeviceRunner(gpu, gpu.zeros<Cell>(work.start.size())),
          work_(work),
          advance_(gpu.program("int rule, int cells[]", shader_file("automaton.glsl"))) {}

    void load() override { result.write(work_.start); }
    void step() override { advance_.exec_into(result, {{"rule", work_.rule}, {"cells", result}}); }

private:
    const Automaton& work_;
    GPUProgram advance_;
};

template <class Device>
class AutomatonOnOpenCl final : public PaddedRunner<Cell, Device> {
    using Base = PaddedRunner<Cell, Device>;
    using Base::group, Base::result, Base::size, Base::work_items;

public:
    AutomatonOnOpenCl(const Automaton& work, const Device& on, Automaton::Kernel kernel)
        : Base(on, work.start.size(), 2),
          work_(work),
          is_tiled_(kernel == Automaton::Kernel::tiled),
          advance_(on.kernel(shader_file("automaton.cl"), is_tiled_ ? "tiled" : "plain")),
          next_(on.template zeros<Cell>(result.size())) {}

    void load() override { result.write(work_.start); }

    void step() override {
        const auto length = static_cast<std::int32_t>(size());
        const std::int32_t rule = work_.rule;
        if (is_tiled_) {
            advance_.run(work_items(), group, {result, next_, length, rule, opencl::Local<Cell>{group + 2}});
        } else {
            advance_.run(work_items(), group, {result, next_, length, rule});
        }
        std::swap(result, next_);
    }

private:
    const Automaton& work_;
    bool is_tiled_;
    KernelOn<Device> advance_;
    BufferOn<Cell, Device> next_;
};

class AutomatonOnHost final : public HostRunner<Cell> {
public:
    explicit AutomatonOnHost(const Automaton& work)
        : HostRunner(work.start.size()), work_(work), next_(size()) {}

    void load() override { result = work_.start; }

    void step() override {
        const int rule = work_.rule;
        for (std::size_t i = 1; i + 1 < result.size(); ++i) {
            next_[i] = (rule >> (4 * result[i - 1] + 2 * result[i] + result[i + 1])) & 1;
        }
        std::swap(result, next_);
    }

private:
    const Automaton& work_;
    std::vector<Cell> next_;
};

}  // namespace

Automaton Automaton::from_one_cell(std::uint8_t rule, std::size_t length) {
    Automaton automaton{rule, std::vector<Cell>(length)};
    if (length > 2) automaton.start[length / 2] = 1;
    return automaton;
}

Automaton Automaton::from_random_cells(std::uint8_t rule, std::size_t length) {
    Automaton automaton{rule, std::vector<Cell>(length)};
    JavaRandom random(2024);
    for (std::size_t i = 1; i + 1 < length; ++i) automaton.start[i] = static_cast<Cell>(random.next_bits(1));
    return automaton;
}

RunnerPtr<Cell> Automaton::on(const GPU& gpu) const {
    return std::make_unique<AutomatonOnShaders>(*this, gpu);
}

RunnerPtr<Cell> Automaton::on(const opencl::Device& device, Kernel kernel) const {
    return std::make_unique<AutomatonOnOpenCl<opencl::Device>>(*this, device, kernel);
}

RunnerPtr<Cell> Automaton::on(const ClcDevice& device, Kernel kernel) const {
    return std::make_unique<AutomatonOnOpenCl<ClcDevice>>(*this, device, kernel);
}

RunnerPtr<Cell> Automaton::on_host() const { return std::make_unique<AutomatonOnHost>(*this); }

}  // namespace fragpu::workloads
