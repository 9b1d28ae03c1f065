#include "workloads/packed_automaton.hpp"

#include <algorithm>
#include <utility>

#include "support/rounding.hpp"
#include "support/text.hpp"
#include "workloads/opencl_runner.hpp"
#include "workloads_shaders.hpp"

namespace fragpu::workloads {
namespace {

using Cell = Automaton::Value;

constexpr std::size_t word_bits = 32;

std::size_t words_for(std::size_t cells) { return divide_up(cells, word_bits); }

class PackedOnShaders final : public ShaderRunner<Cell> {
public:
    PackedOnShaders(const PackedAutomaton& work, const GPU& gpu)
        : DeviceRunner(gpu, gpu.zeros<Cell>(work.automaton.start.size())),
          work_(work),
          pack_(gpu.program("int cells[]", shader_file("pack_cells.glsl"))),
          advance_(gpu.program("const int rule, const int steps, int length, uint words[]",
                               shader_file("packed_automaton.glsl"))),
          unpack_(gpu.program("uint words[]", shader_file("unpack_cells.glsl"))) {}

    void load() override { result.write(work_.automaton.start); }

    void step() override {
        auto words = pack_.exec<std::uint32_t>(words_for(size()), {{"cells", result}});
        for (std::size_t done = 0; done < work_.steps; done += word_bits) {
            const std::size_t steps = std::min(word_bits, work_.steps - done);
            advance_.exec_into(
                words,
                {{"rule", work_.automaton.rule}, {"steps", steps}, {"length", size()}, {"words", words}});
        }
        unpack_.exec_into(result, {{"words", words}});
    }

private:
    const PackedAutomaton& work_;
    GPUProgram pack_, advance_, unpack_;
};

template <class Device>
class PackedOnOpenCl final : public PaddedRunner<Cell, Device> {
    using Base = PaddedRunner<Cell, Device>;
    using Base::device, Base::group, Base::result, Base::size, Base::work_items;

public:
    PackedOnOpenCl(const PackedAutomaton& work, const Device& on)
        : Base(on, work.automaton.start.size()),
          work_(work),
          pack_(build("pack_cells")),
          advance_(build("advance")),
          advance_the_rest_(build("advance", work.steps % word_bits)),
          unpack_(build("unpack_cells")),
          words_(on.template zeros<std::uint32_t>(words_for(work_items()))),
          next_(on.template zeros<std::uint32_t>(words_.size())) {}

    void load() override { result.write(work_.automaton.start); }

    void step() override {
        const auto length = static_cast<std::int32_t>(size());
        const std::size_t word_items = round_up(words_.size(), group);
        pack_.run(word_items, group, {result, words_, length});
        for (std::size_t done = 0; done < work_.steps; done += word_bits) {
            const KernelOn<Device>& advance = work_.steps - done >= word_bits ? advance_ : advance_the_rest_;
            advance.run(word_items, group, {words_, next_, length});
            std::swap(words_, next_);
        }
        unpack_.run(work_items(), group, {words_, result});
    }

private:
    KernelOn<Device> build(std::string_view name, std::size_t steps = word_bits) const {
        return device.kernel(shader_file("packed_automaton.cl"), name,
                             concat("-D RULE=", int{work_.automaton.rule}, " -D STEPS=", steps));
    }

    const PackedAutomaton& work_;
    KernelOn<Device> pack_, advance_, advance_the_rest_, unpack_;
    BufferOn<std::uint32_t, Device> words_, next_;
};

}  // namespace

RunnerPtr<Cell> PackedAutomaton::on(const GPU& gpu) const {
    return std::make_unique<PackedOnShaders>(*this, gpu);
}

RunnerPtr<Cell> PackedAutomaton::on(const opencl::Device& device) const {
    return std::make_unique<PackedOnOpenCl<opencl::Device>>(*this, device);
}

RunnerPtr<Cell> PackedAutomaton::on(const ClcDevice& device) const {
    return std::make_unique<PackedOnOpenCl<ClcDevice>>(*this, device);
}

}  // namespace fragpu::workloads
