// The workloads' own OpenCL C, unchanged, gives their exact answers on fragpu.
#include <algorithm>

#include "clc/suite.hpp"
#include "workloads/automaton.hpp"
#include "workloads/double_add.hpp"
#include "workloads/mandelbrot.hpp"
#include "workloads/opencl_runner.hpp"
#include "workloads/packed_automaton.hpp"
#include "workloads/stencil.hpp"
#include "workloads/vector_add.hpp"

namespace fragpu::workloads {
namespace {

ClcDevice as_opencl() { return {gpu()}; }

/// Returns what the OpenCL C gave.
template <class Workload>
auto expect_the_loops_answer(const Workload& work, std::size_t steps = 1) {
    auto found = work.on(as_opencl())->run(steps);
    EXPECT_TRUE(same_bits(found, work.on_host()->run(steps)));
    return found;
}

TEST(ClcWorkloads, VectorAddGivesItsAnswer) {
    const Floats sums = expect_the_loops_answer(VectorAdd());
    EXPECT_EQ(sums.front(), 116.87144F);
    EXPECT_EQ(sums.back(), 95.89005F);
}

TEST(ClcWorkloads, DoubleAddKeepsWhatAFloatWouldLose) {
    constexpr std::size_t length = 5001;
    const auto sums = expect_the_loops_answer(DoubleAdd(length), DoubleAdd::full_steps);
    EXPECT_TRUE(same_bits(sums, std::vector(length, 100 * (1 + 0x1p-40))));
}

TEST(ClcWorkloads, MandelbrotAgreesWithTheLoop) { expect_the_loops_answer(Mandelbrot(50, 131)); }

TEST(ClcWorkloads, BothKernelsOfTheAutomatonAgreeWithTheLoop) {
    // Under rule 151 life spreads into an end, or into the padding, unless the kernel keeps it out.
    for (const std::size_t length : {258U, 4099U}) {
        const Automaton work = Automaton::from_random_cells(151, length);
        const Ints right = work.on_host()->run(5);
        for (const auto kernel : {Automaton::Kernel::plain, Automaton::Kernel::tiled})
            EXPECT_TRUE(same_bits(work.on(as_opencl(), kernel)->run(5), right)) << length << " cells";
    }
}

TEST(ClcWorkloads, ThePackedAutomatonEqualsThePlainOne) {
    const PackedAutomaton work{Automaton::from_random_cells(110, 4099), 64 + 7};
    EXPECT_TRUE(same_bits(work.on(as_opencl())->run(1), work.automaton.on_host()->run(work.steps)));
}

TEST(ClcWorkloads, TheStencilAgreesWhereItsGroupsOverlap) {
    expect_the_loops_answer(Stencil(133, 131));
    expect_the_loops_answer(Stencil(8, 128));
}

// At full size, with the answers that the other backends are held to.

TEST(LargestClcWorkloads, MandelbrotGivesItsAnswer) {
    EXPECT_EQ(std::ranges::count(expect_the_loops_answer(Mandelbrot()), 0), 96'618);
}

TEST(LargestClcWorkloads, DoubleAddGivesItsAnswer) {
    const auto sums = DoubleAdd().on(as_opencl())->run(DoubleAdd::full_steps);
    EXPECT_TRUE(same_bits(sums, std::vector(DoubleAdd::full_length, 100 * (1 + 0x1p-40))));
}

TEST(LargestClcWorkloads, Rule90AgreesFromARandomStart) {
    expect_the_loops_answer(Automaton::from_random_cells(90), 3);
}

}  // namespace
}  // namespace fragpu::workloads
