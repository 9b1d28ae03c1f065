#include "benchmarks/algorithms/contest.hpp"

#include <chrono>
#include <utility>

#include "support/fail.hpp"

namespace fragpu::benchmarks {

Contender Contest::ours(std::function<void()> launch, std::string name) const {
    return {std::move(name), std::move(launch), [this] { gpu.finish(); }};
}

Contender Contest::theirs(std::string name, std::function<void()> launch) const {
    return {std::move(name), std::move(launch), [this] { peer.finish(); }};
}

Timings Contest::time(std::vector<Contender> entries) const {
    // All wait for each launch if one must. llvmpipe must: it drops a queued draw that a later one covers.
    bool wait_for_each = gpu.info().software;
    for (const Contender& entry : entries) wait_for_each = wait_for_each || entry.prepare;
    for (Contender& entry : entries) {
        if (wait_for_each && !entry.prepare) entry.prepare = [] {};
    }
    return measure(entries, std::chrono::seconds(4));
}

void require_right(bool right, std::string_view contender, std::string_view work) {
    if (!right) fail(Errc::unsupported, contender, " gave a wrong result for ", work);
}

}  // namespace fragpu::benchmarks
