#include "fuzz/entry.hpp"

#include <ctime>

#include "fuzz/target.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // Processor time, because libFuzzer's own timeout also counts the waiting on a busy machine.
    constexpr std::clock_t limit = 10 * CLOCKS_PER_SEC;
    const std::clock_t start = std::clock();
    fragpu::fuzz::check({reinterpret_cast<const char*>(data), size});
    fragpu::fuzz::require(std::clock() - start < limit, "an input takes less than 10 s under sanitizers");
    return 0;
}
