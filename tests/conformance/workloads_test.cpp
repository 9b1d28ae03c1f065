// Each workload against the OpenCL backend, a C++ loop and its known answer, element by element.
#include <algorithm>

#include "conformance/suite.hpp"
#include "workloads/automaton.hpp"
#include "workloads/backends.hpp"
#include "workloads/double_add.hpp"
#include "workloads/mandelbrot.hpp"
#include "workloads/packed_automaton.hpp"
#include "workloads/stencil.hpp"
#include "workloads/vector_add.hpp"

namespace fragpu::workloads {
namespace {

[[maybe_unused]] const opencl::Device& peer() {
    static const opencl::Device device = opencl_peer_of(gpu());
    return device;
}

/// The workload on OpenCL; or in a browser, which has none, its C++ loop.
template <class Workload>
auto on_peer(const Workload& work) {
    if constexpr (in_browser) {
        return work.on_host();
    } else {
        return work.on(peer());
    }
}

/// Returns the shader's result.
template <class Workload>
auto expect_agreement(const Workload& work, std::size_t steps = 1) {
    auto found = work.on(gpu())->run(steps);
    EXPECT_TRUE(same_bits(found, on_peer(work)->run(steps))) << "against OpenCL";
    EXPECT_TRUE(same_bits(found, work.on_host()->run(steps))) << "against the C++ loop";
    return found;
}

DoubleAdd varied_doubles(std::size_t length) {
    DoubleAdd work(length);
    for (std::size_t i = 0; i < length; ++i) work.b[i] += static_cast<double>(i) / 3;
    return work;
}

/// `lengths` gives the lengths for a number of elements a texel.
template <class Lengths>
void expect_all_agree(Lengths lengths) {
    for (const std::size_t length : lengths(4)) {
        SCOPED_TRACE(length);
        expect_agreement(VectorAdd(length));
        expect_agreement(Automaton::from_random_cells(30, length), 3);
    }
    if (!gpu().info().doubles) return;  // Emulated, they are slow, and Elements has these lengths.
    for (const std::size_t length : lengths(2)) expect_agreement(varied_doubles(length), 3);
    for (const std::size_t length : lengths(4)) {
        std::size_t height = 200;
        while (length % height != 0) --height;
        expect_agreement(Mandelbrot(length / height, height));
    }
}

TEST(Workloads, AgreeOnEachSideOfEveryTextureSize) {
    expect_all_agree([](std::size_t lanes) { return edge_lengths(lanes, 256); });
}

TEST(LargestWorkloads, AgreeOnEachSideOfEveryTextureSize) {
    expect_all_agree([](std::size_t lanes) {
        std::vector<std::size_t> lengths = edge_lengths(lanes, 1024);
        return std::vector(lengths.end() - 6, lengths.end());
    });
}

TEST(Workloads, TheAutomatonTakesEveryRule) {
    Automaton work = Automaton::from_random_cells(0, 301);
    const auto shader = work.on(gpu());
    const auto reference = on_peer(work);
    for (int rule = 0; rule < 256; ++rule) {
        work.rule = static_cast<std::uint8_t>(rule);
        const Ints found = shader->run(4);
        ASSERT_TRUE(same_bits(found, reference->run(4))) << "rule " << rule;
        ASSERT_TRUE(same_bits(found, work.on_host()->run(4))) << "rule " << rule;
    }
    EXPECT_EQ(Automaton::from_one_cell(30, 9).on(gpu())->run(3), (Ints{0, 1, 1, 0, 1, 1, 1, 1, 0}));
}

#ifndef __EMSCRIPTEN__
TEST(Workloads, BothOpenClKernelsOfTheAutomatonAgreeAroundWholeGroups) {
    // Under rule 151 life spreads into an end, or into the padding, unless the kernel keeps it out.
    for (const std::size_t length : {0U, 1U, 2U, 3U, 255U, 256U, 257U, 258U, 259U, 4099U}) {
        const Automaton work = Automaton::from_random_cells(151, length);
        const Ints right = work.on_host()->run(5);
        for (const auto kernel : {Automaton::Kernel::plain, Automaton::Kernel::tiled})
            EXPECT_TRUE(same_bits(work.on(peer(), kernel)->run(5), right)) << length << " cells";
    }
}
#endif

TEST(Workloads, ThePackedAutomatonEqualsThePlainOne) {
    for (const int rule : {90, 30, 110, 1, 255, 165}) {
        for (const std::size_t length : {0U, 1U, 5U, 32U, 33U, 34U, 4099U}) {
            const PackedAutomaton work{Automaton::from_random_cells(static_cast<std::uint8_t>(rule), length),
                                       64 + 7};
            const Ints right = work.automaton.on_host()->run(work.steps);
            ASSERT_TRUE(same_bits(work.on(gpu())->run(1), right)) << "rule " << rule;
            if (!in_browser && rule == 110) {
                ASSERT_TRUE(same_bits(work.on(peer())->run(1), right));
            }
        }
    }
}

TEST(Workloads, TheStencilAgreesAtAnyWidth) {
    for (const std::size_t cols : {1U, 2U, 3U, 4U, 129U, 130U, 131U, 132U})
        expect_agreement(Stencil(133, cols));
    expect_agreement(Stencil(3, 131));
}

TEST(Workloads, VectorAddGivesItsAnswer) {
    const Floats sums = expect_agreement(VectorAdd());
    EXPECT_EQ(Floats(sums.begin(), sums.begin() + 4),
              (Floats{116.87144F, 96.54628F, 165.53079F, 148.23895F}));
    EXPECT_EQ(sums.back(), 95.89005F);
    EXPECT_NEAR(std::accumulate(sums.begin(), sums.end(), 0.0), 144'469'283.870, 0.001);
}

TEST(Workloads, MandelbrotGivesItsAnswer) {
    EXPECT_EQ(std::ranges::count(expect_agreement(Mandelbrot()), 0), 96'618);
}

TEST(Workloads, DoubleAddGivesItsAnswer) {
    for (const double increment : {1.0, 1 + 0x1p-40}) {
        // Emulated, a full run takes seconds, so only the answer that floats cannot give has one.
        const std::size_t length = increment == 1 && !gpu().info().doubles ? 1001 : DoubleAdd::full_length;
        const auto sums = expect_agreement(DoubleAdd(length, increment), DoubleAdd::full_steps);
        EXPECT_TRUE(same_bits(sums, std::vector(length, 100 * increment)));
    }
}

template <class Backend>
void expect_rule90s_answer(const Backend& backend) {
    const Automaton work = Automaton::from_one_cell(90);
    const Ints cells = work.on(backend)->run(Automaton::full_steps);

    // Rule 90 is Pascal's triangle modulo 2, whose entry (n, k) is odd when k's bits are among n's.
    Ints pascal(cells.size());
    for (std::size_t k = 0; k <= 500; ++k) pascal[6'400'001 - 500 + 2 * k] = (k & 500U) == k ? 1 : 0;
    EXPECT_EQ(cells.size(), work.start.size());
    EXPECT_TRUE(same_bits(cells, pascal));
    EXPECT_EQ(std::ranges::count(cells, 1), 64);
}

TEST(LargestWorkloads, Rule90GivesItsAnswer) { expect_rule90s_answer(gpu()); }

#ifndef __EMSCRIPTEN__
TEST(LargestOnOpenCl, Rule90GivesItsAnswer) { expect_rule90s_answer(peer()); }
#endif

TEST(LargestWorkloads, Rule90AgreesFromARandomStart) {
    expect_agreement(Automaton::from_random_cells(90), 5);
}

}  // namespace
}  // namespace fragpu::workloads
