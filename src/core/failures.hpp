#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "core/download.hpp"
#include "support/verdict.hpp"

namespace fragpu::detail {

/// The failures that only the device can find. Each has a Verdict, which goes with the results and with all
/// that is computed from them. Whoever calls this has a Device::Call.
class Failures {
public:
    /// With more open checks than this, the host looks at the older half, and may wait for them.
    static constexpr std::size_t max_open_checks = 64;

    using Evidence = std::array<std::uint32_t, 4>;
    using Judge = std::function<std::optional<Error>(const Evidence&)>;

    explicit Failures(Device& device) : device_(device) {}

    /// A verdict that `judge` will give on one texel, once somebody needs it.
    std::shared_ptr<Verdict> check_later(ArrayData evidence, Judge judge);

    /// The same where `look` fetches the evidence itself, and may wait for it. Checks are closed in order.
    std::shared_ptr<Verdict> check_later(std::function<std::optional<Error>()> look);

    std::shared_ptr<Verdict> record(const Error& failure);

    /// Throws a failure that is already known. Does not wait.
    static void refuse_if_failed(const Verdicts& verdicts);

    /// Waits for the open verdicts too. Call it before values leave the library.
    void refuse_unless_sound(const Verdicts& verdicts);

    /// Waits for all verdicts, and throws the first failure that nothing has thrown.
    void report();

private:
    struct Check {
        std::shared_ptr<Verdict> verdict;
        std::function<std::optional<Error>()> look;
    };

    void make_room();
    void close_oldest_check();
    void forget_thrown();
    void remember(std::shared_ptr<Verdict> failed);

    Device& device_;
    std::deque<Check> open_;
    Verdicts unreported_;
};

}  // namespace fragpu::detail
