#include "steps/step.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "algorithms_shaders.hpp"
#include "core/passes.hpp"
#include "gl/vertices.hpp"
#include "steps/function_writer.hpp"
#include "support/fail.hpp"

namespace fragpu::algorithms {
namespace {

template <class Component>
detail::UniformValue uniform_value(const std::array<Component, 4>& components) {
    detail::UniformValue value{};
    std::ranges::copy(components, value.begin());
    return value;
}

std::string key_of(const compiler::LoneExpression& expression) {
    std::string key = concat(static_cast<int>(expression.result), expression.name);
    for (const auto& [name, type] : expression.parameters) append(key, ' ', static_cast<int>(type), name);
    return concat(key, ' ', expression.text.size(), '=', expression.text, expression.statements);
}

std::shared_ptr<detail::Shader> shader_of(Device& device, const Recipe& recipe) {
    return device.shaders().get(recipe.key(), [&] { return recipe.text(device.libraries()); });
}

}  // namespace

Bits bits_of(detail::HostView element) {
    Bits bits{};
    const std::size_t channels = 4 / static_cast<std::size_t>(lanes_of(element.type));
    const std::size_t channel_bytes = texel_bytes(texel_format(element.type)) / 4;
    for (std::size_t at = 0; at < bits.size(); ++at) {
        const auto* channel = static_cast<const std::uint8_t*>(element.data) + at % channels * channel_bytes;
        std::memcpy(&bits[at], channel, channel_bytes);
    }
    return bits;
}

void store_number(const Bits& bits, ElementType type, void* number) {
    std::memcpy(number, bits.data(), detail::size_in_bytes(type));
}

std::size_t quads_a_row(Device& device, ElementType type, std::size_t size) {
    const gl::Capabilities& capabilities = device.driver().capabilities;
    const gl::Layout layout = gl::layout_for(texel_format(type), texels_for(type, size),
                                             capabilities.info.max_texture_size, capabilities.max_layers);
    return quads_in(layout.width * static_cast<std::size_t>(lanes_of(type)));
}

bool is_emulated(Device& device, ElementType type) {
    return has_doubles(type) && !device.driver().capabilities.info.doubles;
}

bool Step::has_groups(Device& device) {
    const gl::Capabilities& capabilities = device.driver().capabilities;
    return capabilities.info.engine == Engine::compute && capabilities.large_groups;
}

Step& Step::files(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names)
        code(std::string(name),
             [file = shader_file(name)](FunctionWriter& /*writer*/) { return std::string(file); });
    return *this;
}

Step& Step::code(std::string text) {
    std::string key = text;
    return code(std::move(key), [text = std::move(text)](FunctionWriter& /*writer*/) { return text; });
}

Step& Step::code(std::string key, std::function<std::string(FunctionWriter&)> text) {
    recipe_.parts.push_back({std::move(key), std::move(text)});
    return *this;
}

Step& Step::function(compiler::LoneExpression expression) {
    std::string key = key_of(expression);
    return code(std::move(key), [expression = std::move(expression)](FunctionWriter& writer) {
        return writer.write(expression);
    });
}

Step& Step::function_on_bits(compiler::LoneExpression expression) {
    std::string key = "bits " + key_of(expression);
    return code(std::move(key), [expression = std::move(expression)](FunctionWriter& writer) {
        return writer.write_on_bits(expression);
    });
}

Step& Step::define(std::string_view name, std::string_view text) {
    append(recipe_.macros, "#define ", name, ' ', text, '\n');
    return *this;
}

Step& Step::computes_with(ElementType type) {
    recipe_.macros += number_macros("", type);
    define("is_wide", type == ElementType::float64).define("is_emulated", is_emulated(device_, type));
    if (is_emulated(device_, type)) {
        constexpr ElementType number = ElementType::float64;
        function({"add", {{"a", number}, {"b", number}}, number, "a + b"});
        function({"multiply", {{"a", number}, {"b", number}}, number, "a * b"}).is_narrow();
    }
    return files({"arithmetic.glsl"});
}

Step& Step::orders(ElementType type) {
    const std::string_view scalar = scalar_name(type);
    define("key_of", concat(scalar, "_key")).define("is_wide", lanes_of(type) == 2);
    define("is_signed", scalar[0] != 'u').define("is_real", is_real(type));
    return files({"order.glsl"});
}

Step& Step::input(std::string name, ArrayData array) {
    detail::Failures::refuse_if_failed(array.texture->verdicts);
    recipe_.inputs.push_back({std::move(name), array.type, array.texture->layout().layered()});
    inputs_.push_back(std::move(array));
    return *this;
}

Step& Step::output(std::string name, ArrayData array) {
    recipe_.outputs.push_back({std::move(name), array.type, array.texture->layout().layered()});
    outputs_.push_back(std::move(array));
    return *this;
}

Step& Step::uniform(std::string name, std::size_t value) {
    recipe_.uniforms.push_back({std::move(name), false});
    uniforms_.push_back({static_cast<double>(static_cast<std::int32_t>(value))});
    return *this;
}

Step& Step::uniform(std::string name, const Bits& value) {
    recipe_.uniforms.push_back({std::move(name), true});
    uniforms_.push_back(uniform_value(value));
    return *this;
}

Step& Step::divisor(std::string name, std::size_t value) {
    if (!std::exchange(has_divisors_, true)) {
        code("divisors", [](FunctionWriter& writer) {
            writer.need("high_product.glsl");
            return std::string(shader_file("divisors.glsl"));
        });
    }
    const auto divisor = static_cast<std::uint32_t>(std::clamp<std::size_t>(value, 1, Shape::max_size));
    const auto shift = static_cast<std::uint32_t>(std::bit_width(divisor - 1));
    return uniform(std::move(name),
                   Bits{divisor, static_cast<std::uint32_t>((std::uint64_t{1} << (31 + shift)) / divisor + 1),
                        shift, 0});
}

Step& Step::is_slow() {
    is_slow_ = true;
    return *this;
}

Step& Step::is_narrow() {
    recipe_.narrow = true;
    return *this;
}

Step& Step::loops(std::size_t turns) {
    recipe_.canary = recipe_.canary || device_.needs_canary(turns);
    return *this;
}

Engine Step::launch_by_texels() {
    const Engine engine = device_.engine();
    recipe_.launch = engine == Engine::compute ? Launch::invocations : Launch::fragments;
    for (Recipe::Array& output : recipe_.outputs) output.layered = false;  // A layer is bound at a time.
    return engine;
}

void Step::run() {
    const Engine engine = launch_by_texels();
    const std::size_t most =
        recipe_.canary ? device_.max_targets_with_report(engine) : device_.max_targets(engine);
    std::vector<detail::Dispatch> passes;
    for_each_pass(outputs_, most, [&](std::span<const std::size_t> written) {
        recipe_.lanes = lanes_of(outputs_[written[0]].type);
        for (Recipe::Array& output : recipe_.outputs) output.is_written = false;
        for (const std::size_t at : written) recipe_.outputs[at].is_written = true;
        passes.push_back(dispatch(detail::EachTexel{engine}));
    });
    device_.submit(passes);
}

ArrayData Step::make(ElementType type, const Shape& shape) {
    output("result", allocate(device_, type, shape)).run();
    return outputs_.back();
}

ArrayData Step::make_elements(ElementType type, const Shape& shape) {
    return files({"elements.glsl"}).make(type, shape);
}

void Step::run_over(std::size_t first, std::size_t count) {
    recipe_.lanes = lanes_of(outputs_[0].type);
    device_.submit(dispatch(detail::RunOfTexels{launch_by_texels(), first, count}));
}

void Step::run_groups(std::size_t groups) {
    recipe_.launch = Launch::groups;
    detail::Dispatch pass = dispatch(detail::WorkGroups{groups, recipe_.outputs[0].is_atomic});
    for (const ArrayData& output : outputs_) pass.uniforms.push_back(uniform_value(layout_uniform(output)));
    device_.submit(std::move(pass));
}

void Step::run_atomic_groups(std::size_t groups) {
    recipe_.outputs[0].is_atomic = true;
    run_groups(groups);
}

void Step::run_points(std::size_t points) {
    recipe_.launch = Launch::points;
    define("instance_size", gl::Vertices::count).define("has_layers", recipe_.outputs[0].layered);
    recipe_.lanes = lanes_of(outputs_[0].type);
    device_.submit(dispatch(detail::Points{points}));
}

detail::Dispatch Step::dispatch(const detail::DispatchRange& range) const {
    detail::Dispatch pass{
        .shader = nullptr, .inputs = inputs_, .uniforms = uniforms_, .range = range, .is_slow = is_slow_};
    for (std::size_t at = 0; at < outputs_.size(); ++at) {
        if (recipe_.outputs[at].is_written) pass.targets.push_back(outputs_[at]);
    }
    if (!pass.is_empty()) pass.shader = shader_of(device_, recipe_);
    if (recipe_.canary) watch_loops(pass);
    return pass;
}

void Step::watch_loops(detail::Dispatch& pass) const {
    pass.describe_cut = [budget = device_.driver().capabilities.loop_budget](std::uint32_t /*site*/) {
        return Error(Errc::limit_exceeded, concat("this driver stops a shader's loops after ", budget,
                                                  " turns in all, and a step of this algorithm took more"));
    };
    if (recipe_.launch == Launch::groups) return;  // Fragments cannot do a group's work.
    pass.prepare_second_attempt = [&device = device_, recipe = recipe_](detail::Dispatch& again) mutable {
        recipe.launch = Launch::fragments;
        recipe.phases = true;
        again.shader = shader_of(device, recipe);
        again.range = detail::EachTexel{.in_phases = true};
    };
}

}  // namespace fragpu::algorithms
