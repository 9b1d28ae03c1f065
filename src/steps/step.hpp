#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/kernel/lone_expression.hpp"
#include "core/array.hpp"
#include "steps/recipe.hpp"

namespace fragpu::algorithms {

using detail::ArrayData;
using detail::Device;

/// An element as shaders/algorithms/bits.glsl has it.
using Bits = std::array<std::uint32_t, 4>;

Bits bits_of(detail::HostView element);

/// The reverse.
void store_number(const Bits& bits, ElementType type, void* number);

constexpr std::size_t quads_in(std::size_t elements) { return divide_up(elements, 4); }

/// One launch of an algorithm: files of shaders/algorithms/, the arrays that they read and write by name,
/// and their uniforms. Unlike a kernel it sees whole texels. Its loops must be short, unless loops() says how
/// long they are. Whoever uses it has a Device::Call.
class Step {
public:
    explicit Step(Device& device) : device_(device) {}

    Device& device() const { return device_; }

    static constexpr std::size_t group_size = 256;  ///< As in groups.glsl.

    /// Whether work that fragments can do too should run in groups. It never should on the fragment engine.
    static bool has_groups(Device& device);
    /// Whether groups may run, for the sake of their atomic operations. They may not if Engine::fragment was
    /// asked for.
    static bool has_atomics(Device& device) { return device.driver().capabilities.large_groups; }

    // Code, in order. It follows the declarations of all inputs, outputs and uniforms.
    Step& files(std::initializer_list<std::string_view> names);
    Step& code(std::string text);
    /// For text that is slow to make. It is only made for a key that is not in the cache of shaders.
    Step& code(std::string key, std::function<std::string(FunctionWriter&)> text);
    /// A function that the compiler makes, with a kernel's arithmetic and built-ins.
    Step& function(compiler::LoneExpression expression);
    /// The same for any elements, each as its bits.
    Step& function_on_bits(compiler::LoneExpression expression);

    Step& define(std::string_view name, std::string_view text);
    Step& define(std::string_view name, int value) { return define(name, std::to_string(value)); }

    /// Defines Scalar, Quad, scalar_of, quad_of and is_wide, and adds arithmetic.glsl. With emulated doubles,
    /// the step is narrow.
    Step& computes_with(ElementType type);
    /// Adds order.glsl.
    Step& orders(ElementType type);

    /// Throws if the work that gave the array is known to have failed.
    Step& input(std::string name, ArrayData array);
    /// An array with layers that is given again stands for its next layer; see gl::Pass::targets.
    Step& output(std::string name, ArrayData array);

    Step& uniform(std::string name, std::size_t value);
    Step& uniform(std::string name, const Bits& value);

    /// A uniform for `quotient` and `rest`, which are in divisors.glsl.
    Step& divisor(std::string name, std::size_t value);

    /// Says that a texel or a group may take long, so that less is submitted at a time.
    Step& is_slow();

    /// Says that its code is bulky, so that it should have few copies of it; see control.glsl.
    Step& is_narrow();

    /// Says that the loops for one texel, or of one member of a group, take up to so many turns in all. They
    /// are watched if the driver might cut that many. Not for points.
    Step& loops(std::size_t turns = Device::unknown_turns);

    /// Runs `run(texel)` for each texel of the outputs, which have one size.
    void run();
    /// The same into a new output called `result`.
    ArrayData make(ElementType type, const Shape& shape);
    /// The same from `element(index)`.
    ArrayData make_elements(ElementType type, const Shape& shape);
    /// Runs it for `count` texels of one output, from `first` on. As a compute shader it also runs for some
    /// outside them, and must not store those. Its loops are not watched.
    void run_over(std::size_t first, std::size_t count);

    /// Runs `run(group, member)`.
    void run_groups(std::size_t groups);
    /// The same, with atomic operations on the only output: an array of rgba8 with no layers, whose texels
    /// they take as words. ES 3.1 has none.
    void run_atomic_groups(std::size_t groups);
    /// Runs a vertex shader for each layer of one output. Texels that no point reaches stay as they
    /// are.
    void run_points(std::size_t points);

private:
    Engine launch_by_texels();
    /// The dispatch that writes those outputs that the recipe says are written.
    detail::Dispatch dispatch(const detail::DispatchRange& range) const;
    void watch_loops(detail::Dispatch& pass) const;

    Device& device_;
    Recipe recipe_;
    std::vector<ArrayData> inputs_, outputs_;
    std::vector<detail::UniformValue> uniforms_;
    bool is_slow_ = false, has_divisors_ = false;
};

/// How many quads a row of the texture for so many numbers has, or 1 if that is less.
std::size_t quads_a_row(Device& device, ElementType type, std::size_t size);

/// Whether the device computes with the type through the library's integer routines.
bool is_emulated(Device& device, ElementType type);

}  // namespace fragpu::algorithms
