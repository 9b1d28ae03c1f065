#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <memory>
#include <ranges>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fragpu/args.hpp>
#include <fragpu/element.hpp>
#include <fragpu/memory.hpp>
#include <fragpu/shape.hpp>
#include <fragpu/signature.hpp>

namespace fragpu {

namespace detail {
class Program;
}

/// A reference to an array of any element type, for a run to write to.
class Output {
public:
    template <Element T>
    Output(GPUMemory<T>& array) noexcept : array_(&detail::Access::array(array)) {}

    template <Element T>
    Output(std::reference_wrapper<GPUMemory<T>> array) noexcept : Output(array.get()) {}

private:
    friend detail::Program;

    detail::Array* array_;
};

/// A compiled kernel, from GPU::program(). A copyable handle that keeps its GPU alive.
///
/// A run checks all its arguments, queues the work and returns without waiting for the device.
class GPUProgram {
public:
    /// An empty handle: it converts to false, and using it throws Errc::empty_handle.
    GPUProgram() = default;

    explicit operator bool() const noexcept { return program_ != nullptr; }

    /// Runs the kernel once for each element of a new array.
    template <Element T = float>
    [[nodiscard]] GPUMemory<T> exec(const Shape& shape, const Args& args = {}) const {
        return detail::Access::wrap<GPUMemory<T>>(exec_new(element_traits<T>::type, shape, args));
    }

    /// Runs the kernel once for each element of `out`.
    /// If `out` is an argument too, reads see it as it was before the call.
    void exec_into(Output out, const Args& args = {}) const { run({&out, 1}, args); }

    /// The same for a kernel with several results, which all have one shape: `exec_into({re, im})`.
    void exec_into(std::initializer_list<Output> outs, const Args& args = {}) const { run(outs, args); }

    /// The same from a list built at run time, such as a vector of Output or of GPUMemory.
    template <std::ranges::input_range Range>
    void exec_into(Range&& outs, const Args& args = {})
        const requires std::convertible_to<std::ranges::range_reference_t<Range>, Output> {
        std::vector<Output> list;
        try {
            if constexpr (std::ranges::sized_range<Range>) list.reserve(std::ranges::size(outs));
            for (auto&& out : outs) list.emplace_back(out);
        } catch (const std::bad_alloc&) {
            detail::refuse_host_allocation();
        }
        run(list, args);
    }

    /// The parameters and the results. The reference lasts as long as any copy of the program.
    const Signature& signature() const;

    /// The GLSL that was generated for the latest run. Before the first run it is a typical shader, with a
    /// placeholder value for each `const` parameter.
    std::string glsl() const;

    /// A rough measure of one element's work, by the table in docs/kernels.md#limits.
    struct Cost {
        std::size_t operations = 0;  ///< A loop's body counts once.
        bool has_loops = false;
    };
    Cost cost() const;

private:
    friend detail::Access;
    explicit GPUProgram(std::shared_ptr<detail::Program> program) noexcept : program_(std::move(program)) {}

    detail::Array exec_new(ElementType type, const Shape& shape, const Args& args) const;
    void run(std::span<const Output> outs, const Args& args) const;

    std::shared_ptr<detail::Program> program_;
};

}  // namespace fragpu
