// Random kernels without races leave exactly the bytes that PoCL leaves, under every plan that takes them.
//
//   FRAGPU_GENERATED_KERNELS   how many to run
//   FRAGPU_TEST_SEED           the first one's seed; each later one has the next
#include <iostream>

#include "clc/generated/trial.hpp"
#include "conformance/suite.hpp"

namespace fragpu::clc::generated {
namespace {

std::size_t setting(const char* name, std::size_t otherwise) {
    const std::optional<std::string> text = environment(name);
    return text ? std::stoul(*text) : otherwise;
}

TEST(GeneratedClc, KernelsAgreeWithPocl) {
    constexpr std::size_t most_faults = 3, batch_size = 64;
    const Oracle oracle;
    // The sixteen from 128 are quick to compile, and have work for both plans.
    std::size_t seed = setting("FRAGPU_TEST_SEED", 128);
    const std::size_t end = seed + setting("FRAGPU_GENERATED_KERNELS", 16 * effort());
    std::size_t agreed = 0;
    std::size_t inverted = 0;
    std::size_t faults = 0;
    while (seed < end && faults < most_faults) {
        std::vector<Sample> batch = {random_sample(seed++)};
        while (seed < end && seed % batch_size != 0) batch.push_back(random_sample(seed++));
        const std::vector<Contents> expected = oracle.run(batch);
        for (std::size_t at = 0; at < batch.size() && faults < most_faults; ++at) {
            const Verdict verdict = judge(batch[at], [&] { return expected[at]; });
            if (verdict.fault.empty()) {
                ++agreed;
                inverted += verdict.takers.count("inverted");
                continue;
            }
            ++faults;
            ADD_FAILURE() << "FRAGPU_TEST_SEED=" << batch[at].seed << " FRAGPU_GENERATED_KERNELS=1, with the "
                          << verdict.plan << " plan: " << verdict.fault << "\nShrunk:\n"
                          << shrunk(oracle, batch[at].seed, verdict).description();
        }
    }
    std::cout << agreed << " kernels agree on " << gpu().info().name << " and " << oracle.name()
              << "; the inverted plan took " << inverted << " of them; " << faults << " were wrong\n";
}

TEST(GeneratedClc, TiledKernelsAgreeWithPocl) {
    constexpr std::size_t batch_size = 16;
    const Oracle oracle;
    std::size_t seed = setting("FRAGPU_TEST_SEED", 0);
    const std::size_t count = setting("FRAGPU_GENERATED_KERNELS", 2 * effort()), end = seed + count;
    std::size_t staged = 0;
    while (seed < end && !HasFailure()) {
        std::vector<Sample> batch;
        while (seed < end && batch.size() < batch_size) batch.push_back(random_tiled_sample(seed++));
        const std::vector<Contents> expected = oracle.run(batch);
        for (std::size_t at = 0; at < batch.size(); ++at) {
            const Verdict verdict = judge(
                batch[at], [&] { return expected[at]; }, "staged");
            staged += verdict.takers.count("staged");
            EXPECT_EQ(verdict.fault, "")
                << "FRAGPU_TEST_SEED=" << batch[at].seed << " FRAGPU_GENERATED_KERNELS=1\n"
                << batch[at].description();
        }
    }
    EXPECT_GE(staged, count / 2);
    std::cout << "the staged plan took " << staged << " of " << count << " tiled kernels\n";
}

}  // namespace
}  // namespace fragpu::clc::generated
