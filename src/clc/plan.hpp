// What all the plans, which are the ways to run a kernel, have in common.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "clc/launch.hpp"
#include "compiler/clc/declined.hpp"
#include "compiler/clc/effort.hpp"
#include "compiler/clc/front_end.hpp"

namespace fragpu::clc {

using compiler::clc::Declined;

class Journal;

/// A kernel, as it is for one device.
struct Code {
    std::shared_ptr<const compiler::clc::Unit> unit;
    const compiler::clc::Function& kernel;
    compiler::Library& library;
    compiler::clc::Entry entry;

    Math math() const { return unit->has_fast_math ? Math::fast : Math::accurate; }
};

/// A launch that has been checked. It has work-items, and its groups divide them.
struct Work {
    Sizes global{}, local{}, offset{};

    /// For each of the entry's objects. Local memory has only a `count`. Several can be in one array.
    std::vector<Bytes> objects{};

    /// For each of the entry's arguments. The three kinds of id have zeros.
    std::vector<std::uint32_t> arguments{};

    std::function<void(std::string_view text)> print{};
    const std::atomic<bool>* is_cancelled = nullptr;
    const std::function<bool()>* should_stop = nullptr;
    Journal* journal = nullptr;  ///< If the launch is part of one that may yet be declined.

    /// Of one work-item. It may be that of an earlier launch, or zero, so it is only for offers.
    compiler::clc::Effort effort{};

    double items() const {
        return static_cast<double>(global[0]) * static_cast<double>(global[1]) *
               static_cast<double>(global[2]);
    }
};

/// What a launch would cost on a plan, in microseconds and by clc/rates.hpp, or why the plan cannot take it.
struct Offer {
    std::optional<Declined> declined{};
    double run = 0;
    double setup = 0;  ///< Compiling the shaders that it does not have yet.
};

/// One way to run the launches of one kernel. Whoever calls it has a Device::Call.
class Plan {
public:
    Plan() = default;
    Plan(const Plan&) = delete;
    Plan& operator=(const Plan&) = delete;
    virtual ~Plan() = default;

    /// Compiles before the first launch, if the plan's shaders do not depend on it. Returns whether it did.
    virtual bool prepare(detail::Device& /*device*/) { return false; }

    /// Compiles and launches nothing. It takes about a microsecond for work that it has seen before.
    virtual Offer offer(detail::Device& device, const Work& work) = 0;

    /// Takes the work of the last offer, which was not declined. If only now it turns out that it cannot, it
    /// says why, and no array has changed. A fault is thrown, or is a verdict on the arrays that are written.
    virtual std::optional<Declined> run(detail::Device& device, const Work& work) = 0;
};

/// Throws Errc::no_context once another thread has cancelled the work.
void refuse_if_cancelled(const Code& code, const Work& work);

/// The Errc::check_failed for a fault at a place in the source, as in "work-item 7 of 'add' writes element
/// 7 of 'out', which has 4". `item` is its global id, and `what` all the words after the kernel's name.
Error fault_of_item(const Code& code, std::size_t place, const Sizes& item, std::string_view what);

/// Those words for an access at a byte of an object that has so many. `verb` is "reads" or "writes".
std::string bad_access(const compiler::clc::Object& object, std::size_t object_bytes, std::string_view verb,
                       std::int64_t offset, std::size_t bytes);

}  // namespace fragpu::clc
