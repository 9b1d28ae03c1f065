// What the general plan's shader for one place leaves out.
#include "compiler/clc/general/resumable.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "compiler/analysis/cost.hpp"
#include "compiler/clc/front_end.hpp"
#include "compiler/compile.hpp"

namespace fragpu::compiler::clc::general {
namespace {

TEST(ClcResumable, APassFromOnePlaceHasOnlyTheCodeAndTheStateThatItCanReach) {
    const auto unit = build(std::vector{SourceFile{.text = R"(kernel void k(global uint* a, int n) {
        const uint i = get_global_id(0);
        uint row[40];
        for (int k = 0; k < 40; ++k) row[k] = a[k];
        for (int turn = 0; turn < n; ++turn) {
            const uint next = a[i + 1];
            barrier(CLK_GLOBAL_MEM_FENCE);
            a[i] = next;
            barrier(CLK_GLOBAL_MEM_FENCE);
        }
        for (int k = 0; k < n; ++k) a[i + k] = row[k];
    })"}});
    const Entry entry = lower(*unit, *unit->kernels[0], libraries_for(es30).choose(false));
    const Variant variant{.objects = std::vector<Variant::Place>(entry.objects.size(), {0, 1}),
                          .textures = {{}, {}}};
    const Resumable whole = make_resumable(entry, variant);
    std::vector<Resumable> after_barriers;
    for (std::uint32_t place = 1; place < whole.places.size(); ++place) {
        if (whole.places[place]->op == ir::Op::barrier)
            after_barriers.push_back(make_resumable(entry, variant, place));
    }
    ASSERT_EQ(after_barriers.size(), 2U);
    EXPECT_GT(whole.windows.given.size(), 40U);

    const Resumable& stores = after_barriers[0];
    EXPECT_LT(3 * cost_of(stores.code.body), cost_of(whole.code.body));
    EXPECT_EQ(stores.windows.taken.size(), 4U);
    EXPECT_EQ(stores.windows.count(most_log_room), 1U);

    // This one may leave the loop, and reads the row, but does not change it.
    const Windows& leaves = after_barriers[1].windows;
    EXPECT_GT(leaves.taken.size(), 40U);
    EXPECT_TRUE(leaves.parts.empty());
    EXPECT_TRUE(leaves.logs_in_loops);
}

}  // namespace
}  // namespace fragpu::compiler::clc::general
