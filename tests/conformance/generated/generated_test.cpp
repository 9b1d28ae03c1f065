// Random kernels over the whole language give exactly what the host's own evaluation of them gives.
//
//   FRAGPU_GENERATED_KERNELS   how many to run
//   FRAGPU_GENERATED_BATCH     how many of them one program holds
//   FRAGPU_TEST_SEED           the first program's seed; each later program has the next
#include <iostream>

#include "conformance/generated/batch.hpp"
#include "conformance/suite.hpp"

namespace fragpu::generated {
namespace {

std::size_t setting(const char* name, std::size_t otherwise) {
    const std::optional<std::string> text = environment(name);
    return text ? std::stoul(*text) : otherwise;
}

TEST(Generated, KernelsAgreeWithTheHost) {
    constexpr std::size_t most_faults = 5;
    const std::size_t size = std::max<std::size_t>(setting("FRAGPU_GENERATED_BATCH", 4), 1);
    const std::size_t wanted = setting("FRAGPU_GENERATED_KERNELS", 24 * effort());
    Outcome total;
    std::size_t batches = 0;
    std::size_t faults = 0;
    for (; batches * size < wanted && faults < most_faults; ++batches) {
        const std::size_t seed = setting("FRAGPU_TEST_SEED", 0) + batches;
        Batch batch(seed, size);
        const Outcome outcome = batch.run(gpu());
        total += outcome;
        if (outcome.fault.empty()) continue;
        ++faults;
        batch.shrink(gpu());
        ADD_FAILURE() << "FRAGPU_TEST_SEED=" << seed << " FRAGPU_GENERATED_BATCH=" << size << ": "
                      << outcome.fault << "\nShrunk, " << batch.run(gpu()).fault << '\n'
                      << batch.description();
    }
    std::cout << batches * size << " kernels in " << total.programs << " programs on " << gpu().info().name
              << ": " << total.compared << " elements compared, " << total.unspecified
              << " left open by the language, " << faults << " programs wrong\n";
    EXPECT_GT(total.compared, total.unspecified) << "Too few results are defined to prove much.";
}

}  // namespace
}  // namespace fragpu::generated
