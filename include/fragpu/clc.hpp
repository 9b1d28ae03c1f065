// Runs OpenCL C 1.2, as it is, on a GPU's arrays. It needs no OpenCL. See docs/opencl-c.md.
#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <fragpu/element.hpp>
#include <fragpu/gpu.hpp>
#include <fragpu/memory.hpp>
#include <fragpu/options.hpp>
#include <fragpu/work_items.hpp>

namespace fragpu::clc {

using opencl::Local;
using opencl::WorkSize;

struct KernelState;
struct ProgramState;

/// What a kernel takes, from Kernel::parameters(). For a pointer, `bytes` and `scalars` are those of
/// one element, and `void` counts as `uchar`.
struct Parameter {
    enum class Kind {
        value,
        buffer,  ///< A `__global` or `__constant` pointer.
        local,   ///< A `__local` pointer.
    };

    struct Scalar {
        std::string path;  ///< What follows the whole in an expression: "", ".x", ".s9" or ".bodies[2].mass".
        std::size_t offset = 0;
        ElementType type = ElementType::float32;
    };

    std::string name;
    std::string declaration;  ///< With typedefs seen through: "__global const float4* colours".
    Kind kind = Kind::value;
    std::size_t bytes = 0;
    /// In order, with the first member of each union. An element of over 1,024 bytes has none listed.
    std::vector<Scalar> scalars{};
    /// Whether the kernel's code loads from the pointer, and whether it stores there or has an atomic there.
    bool is_read = false, is_written = false;
};

/// One argument of a run. It refers to its value, which must last until the run is made.
class Argument {
public:
    /// A number, or a vector or a struct with the bytes that it has in OpenCL C. Numbers are not converted:
    /// `int` needs std::int32_t, `ulong` std::uint64_t, `float` 2.0f, `float4` std::array<float, 4>.
    template <opencl::Plain T>
    Argument(const T& value) noexcept : Argument(Passing::scalar, scalar_of<T>(), &value, sizeof(T), 1) {}

    /// A buffer of the array's bytes. The kernel changes the array in place. Its numbers must have the type
    /// that the parameter points to, unless that is `void` or a struct; `ushort` can stand for `half`.
    template <class T>
    Argument(const GPUMemory<T>& array) noexcept
        : Argument(Passing::buffer, scalar_of<T>(), detail::Access::array(array).state(), sizeof(T), 1) {}

    template <class T>
    Argument(Local<T> local) noexcept
        : Argument(Passing::local, scalar_of<T>(), nullptr, sizeof(T), local.count) {}

    /// A null pointer.
    Argument(std::nullptr_t) noexcept : Argument(Passing::buffer, {}, nullptr, 0, 0) {}

    /// A value whose type is known only at run time. Nothing but its size is checked.
    static Argument from_bytes(std::span<const std::byte> bytes) noexcept {
        return {Passing::scalar, {}, bytes.data(), bytes.size(), 1};
    }

private:
    friend struct KernelState;
    using Passing = opencl::detail::Passing;

    /// For a std::array or a std::complex, the type of its components.
    template <class T>
    static constexpr opencl::detail::Scalar scalar_of() noexcept {
        if constexpr (requires { typename T::value_type; }) return scalar_of<typename T::value_type>();
        return opencl::detail::scalar_of<T>();
    }

    Argument(Passing passing, opencl::detail::Scalar scalar, const void* value, std::size_t bytes,
             std::size_t count) noexcept
        : view_{passing, scalar, value, bytes, count} {}

    opencl::detail::ArgumentView view_;
};

/// A `__kernel` function. A copyable handle, for the thread that owns its GPU.
/// A default-constructed kernel converts to false, and running it throws Errc::empty_handle.
class Kernel {
public:
    Kernel() = default;

    explicit operator bool() const noexcept { return state_ != nullptr; }

    /// Runs it after all earlier work, in work-groups that fragpu chooses. With no work-items it only checks
    /// the arguments. One array can be passed twice. Expressions and readbacks keep an array's old values.
    ///
    /// Throws Errc::bad_argument for a wrong number of arguments, Errc::type_mismatch for a wrong kind or
    /// type, and Errc::wrong_gpu for another GPU's array. An access outside its buffer, or a barrier that
    /// only some items of a group reach, is Errc::check_failed. That is thrown here, or else when an array
    /// that the kernel wrote is read.
    void run(const WorkSize& global, std::span<const Argument> arguments) const;
    void run(const WorkSize& global, std::initializer_list<Argument> arguments) const {
        run(global, std::span(arguments.begin(), arguments.size()));
    }

    /// In work-groups of size `local`. Throws Errc::shape_mismatch unless that divides `global` in every
    /// dimension, and Errc::limit_exceeded for a group of over 1,024 items or 32 KiB of local memory.
    void run(const WorkSize& global, const WorkSize& local, std::span<const Argument> arguments) const;
    void run(const WorkSize& global, const WorkSize& local, std::initializer_list<Argument> arguments) const {
        run(global, local, std::span(arguments.begin(), arguments.size()));
    }

    /// The reference lasts as long as any copy of the kernel.
    const std::vector<Parameter>& parameters() const;

    /// Guesses how many operations and memory accesses a run would take in all, and runs nothing. A loop
    /// whose length does not follow from the arguments counts `unknown_turns` times. Throws as run() does for
    /// wrong arguments and sizes.
    double operations(const WorkSize& global, const std::optional<WorkSize>& local,
                      std::span<const Argument> arguments, double unknown_turns) const;

    /// The name of the plan that its last run got, such as "inverted", or "" before any.
    std::string_view plan() const;

    /// A few lines that name that plan, and say of each other one why it was not taken.
    std::string explain() const;

    /// The shaders that were generated for its last run, in the order of their first use.
    std::vector<std::string> glsl() const;

private:
    friend class Program;
    explicit Kernel(std::shared_ptr<KernelState> state) noexcept : state_(std::move(state)) {}

    std::shared_ptr<KernelState> state_;
};

struct Options {
    /// What error messages call the source, such as its file name.
    std::string name = "kernel";
    /// Asked for the name of each `#include`: beside the including file, as written, then under each `-I`.
    Include include{};
    /// Receives the output of `printf`. By default that goes to the standard output.
    std::function<void(std::string_view text)> print{};
    /// Is asked between the rounds of the general plan, which has one after each barrier and every few
    /// thousand iterations of a long loop. If it says yes, the run throws Errc::limit_exceeded with a
    /// work-item's line.
    std::function<bool()> should_stop{};
};

/// A source that has been checked. A copyable handle, which keeps its GPU alive.
/// A default-constructed program converts to false, and its calls throw Errc::empty_handle.
class Program {
public:
    Program() = default;

    /// `build_options` are OpenCL's, such as "-D TAPS=5". Throws Errc::compile_failed with the line and a
    /// caret, Errc::bad_argument for an unknown option, and Errc::limit_exceeded.
    Program(const GPU& gpu, std::string_view source, std::string_view build_options = {},
            const Options& options = {});

    explicit operator bool() const noexcept { return state_ != nullptr; }

    /// In the order of the source.
    std::vector<std::string> kernel_names() const;

    /// Throws Errc::bad_argument if there is none of that name, and Errc::unsupported, with the line, if it
    /// uses what fragpu leaves out, such as images. The source's other kernels still work.
    [[nodiscard]] Kernel kernel(std::string_view name) const;

private:
    std::shared_ptr<const ProgramState> state_;
};

}  // namespace fragpu::clc
