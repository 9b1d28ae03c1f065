// The code of the built-in functions.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "compiler/clc/builtins/signatures.hpp"
#include "compiler/clc/entry.hpp"
#include "compiler/clc/numbers.hpp"

namespace fragpu::compiler::clc {

/// A value, taken apart. Numbers have one for each lane, and an event has one uint. What a pointer or an
/// aggregate has is for the WorkItem alone to know.
using Parts = std::vector<Number>;

/// What built-in functions need of the kernel that calls them.
class WorkItem {
public:
    WorkItem() = default;
    WorkItem(const WorkItem&) = delete;
    WorkItem& operator=(const WorkItem&) = delete;
    virtual ~WorkItem() = default;

    /// A u32. `axis` is below 3, and is 0 for Query::dimensions.
    virtual ir::Value query(Query what, std::size_t axis) = 0;

    /// `count`, which is any integer, times `bytes` further on.
    virtual Parts advance(const Parts& pointer, const Number& count, std::size_t bytes) = 0;

    /// The u32 that a cast would make of it.
    virtual ir::Value address(const Parts& pointer) = 0;

    /// The address must be a multiple of the scalar's size.
    virtual Number load(const Parts& pointer, ir::Type scalar) = 0;
    virtual void store(const Parts& pointer, const Number& value) = 0;

    /// Takes and gives u32, as Op::atomic does.
    virtual ir::Value atomic(Atomic operation, const Parts& pointer, const ir::Values& operands) = 0;

    virtual void barrier() = 0;
    virtual void print(PrintFormat format, const ir::Values& words) = 0;

    /// The text of the string literal that the call's argument `at` is. Throws at the call if it is none.
    virtual std::string literal(std::size_t at) = 0;

    /// Throws Errc::compile_failed at the call.
    [[noreturn]] virtual void refuse(const std::string& message) = 0;
};

/// Adds the code of a call, and returns its result. The arguments have the types of the parameters.
Parts call_builtin(const Numbers& numbers, WorkItem& item, const Builtin& builtin,
                   std::span<const Parts> arguments);

}  // namespace fragpu::compiler::clc
