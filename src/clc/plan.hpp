// What all the plans, which are the ways to run a kernel, have in common.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "clc/launch.hpp"
#include "compiler/clc/front_end.hpp"

namespace fragpu::clc {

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
