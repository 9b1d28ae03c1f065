#include "algorithms/step.hpp"

#include <algorithm>
#include <cstring>

#include "algorithms_shaders.hpp"
#include "gl/compute_engine.hpp"
#include "kernel/words.hpp"
#include "support/fail.hpp"

namespace fragpu::algorithms {

Bits bits_of(detail::HostView element) {
    Bits bits{};
    const std::size_t channels = 4 / static_cast<std::size_t>(lanes_of(element.type));
    const std::size_t channel_bytes = texel_bytes(texel_format(element.type)) / 4;
    for (std::size_t at = 0; at < bits.size(); ++at) {
        const auto* channel = static_cast<const std::uint8_t*>(element.data) + at % channels * channel_bytes;
        bits[at] = *channel;
        if (channel_bytes > 1) std::memcpy(&bits[at], channel, channel_bytes);
    }
    return bits;
}

void store_number(const Bits& bits, ElementType type, void* number) {
    const auto byte = static_cast<std::uint8_t>(bits[0]);
    std::memcpy(number, type == ElementType::uint8 ? static_cast<const void*>(&byte) : bits.data(),
                detail::size_in_bytes(type));
}

std::size_t quads_a_row(Device& device, ElementType type, std::size_t size) {
    const gl::Capabilities& capabilities = device.driver().capabilities;
    const gl::Layout layout = gl::layout_for(texel_format(type), texels_for(type, size),
                                             capabilities.info.max_texture_size, capabilities.max_layers);
    return quads_in(layout.width * static_cast<std::size_t>(lanes_of(type)));
}

void require_arithmetic(Device& device, ElementType type) {
    if (type == ElementType::float64 && !device.driver().capabilities.info.doubles)
        fail(Errc::unsupported,
             "this driver has no doubles, so expressions and sums cannot have them; write 1.0f, not 1.0, "
             "where a number sets the type, or use f64 in a kernel");
}

bool Step::has_groups(Device& device) {
    const gl::Capabilities& capabilities = device.driver().capabilities;
    return capabilities.info.engine == Engine::compute && capabilities.large_groups;
}

Step& Step::files(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names)
        code(std::string(name), [file = shader_file(name)] { return std::string(file); });
    return *this;
}

Step& Step::code(std::string text) {
    std::string key = text;
    return code(std::move(key), [text = std::move(text)] { return text; });
}

Step& Step::code(std::string key, std::function<std::string()> text) {
    recipe_.parts.push_back({std::move(key), std::move(text)});
    return *this;
}

Step& Step::define(std::string_view name, std::string_view text) {
    append(recipe_.macros, "#define ", name, ' ', text, '\n');
    return *this;
}

Step& Step::computes_with(ElementType type) {
    require_arithmetic(device_, type);
    recipe_.macros += number_macros("", type);
    return define("is_wide", type == ElementType::float64);
}

Step& Step::orders(ElementType type) {
    const std::string_view scalar = kernel::glsl_type(type);
    define("key_of", concat(scalar, "_key")).define("is_wide", type == ElementType::float64);
    define("is_signed", scalar != "uint").define("is_real", is_real(type));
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
    uniforms_.push_back({static_cast<std::uint32_t>(value)});
    return *this;
}

Step& Step::uniform(std::string name, const Bits& value) {
    recipe_.uniforms.push_back({std::move(name), true});
    uniforms_.push_back(value);
    return *this;
}

Step& Step::is_slow() {
    is_slow_ = true;
    return *this;
}

void Step::run() {
    const bool compute = device_.driver().capabilities.info.engine == Engine::compute;
    recipe_.launch = compute ? Launch::invocations : Launch::fragments;
    for (Recipe::Array& output : recipe_.outputs) output.layered = false;  // A layer is bound at a time.
    const std::size_t most = device_.launcher().max_results({.compute = compute});
    // Each pass writes the first output that is left, and as many others with its lanes as it can.
    std::vector<bool> is_left(outputs_.size(), true);
    for (std::size_t first = 0; first < outputs_.size(); ++first) {
        if (!is_left[first]) continue;
        recipe_.lanes = lanes_of(outputs_[first].type);
        for (std::size_t at = 0, taken = 0; at < outputs_.size(); ++at) {
            const bool takes = is_left[at] && taken < most && lanes_of(outputs_[at].type) == recipe_.lanes;
            recipe_.outputs[at].is_written = takes;
            if (takes) is_left[at] = false;
            if (takes) ++taken;
        }
        with_pass([&](gl::Pass& pass) {
            compute ? gl::run_compute(device_.driver(), pass)
                    : device_.launcher().fragment_engine().run(pass);
        });
    }
}

ArrayData Step::make(ElementType type, const Shape& shape) {
    output("result", allocate(device_, type, shape)).run();
    return outputs_.back();
}

ArrayData Step::make_elements(ElementType type, const Shape& shape) {
    return files({"elements.glsl"}).make(type, shape);
}

void Step::run_groups(std::size_t groups) {
    recipe_.launch = Launch::groups;
    with_pass([&](gl::Pass& pass) {
        gl::run_groups(device_.driver(), pass, groups, recipe_.outputs[0].is_atomic);
    });
}

void Step::run_atomic_groups(std::size_t groups) {
    recipe_.outputs[0].is_atomic = true;
    run_groups(groups);
}

void Step::run_points(std::size_t points) {
    recipe_.launch = Launch::points;
    define("instance_size", gl::Vertices::count);
    recipe_.lanes = lanes_of(outputs_[0].type);
    with_pass([&](gl::Pass& pass) { device_.launcher().fragment_engine().run_points(pass, points); });
}

void Step::with_pass(const std::function<void(gl::Pass&)>& launch) {
    std::vector<const gl::Texture*> targets;
    const ArrayData* first = nullptr;
    for (std::size_t at = 0; at < outputs_.size(); ++at) {
        if (!recipe_.outputs[at].is_written) continue;
        for (const ArrayData& input : inputs_)
            inherit(outputs_[at].texture->verdicts, input.texture->verdicts);
        targets.push_back(outputs_[at].texture.get());
        if (first == nullptr) first = &outputs_[at];
    }
    if (first->shape.size() == 0) return;

    const std::shared_ptr<detail::Shader> program = shader();
    set_arguments(*program);
    describe_array(device_.driver().gl, program->result, *first);
    gl::Pass pass{
        .targets = targets, .texels = first->texels(), .uniforms = program->draw, .has_loops = is_slow_};
    launch(pass);
}

std::shared_ptr<detail::Shader> Step::shader() {
    std::string key = recipe_.key();
    if (std::shared_ptr<detail::Shader> known = device_.shaders().find(key)) return known;
    const kernel::Dialect dialect = kernel::dialect_of(device_.driver().capabilities.info);
    const auto built = device_.shaders().add(std::move(key), recipe_.shaders(dialect), recipe_.parameters());
    if (!built.shader)
        fail(Errc::compile_failed, "the driver refused a shader of fragpu's algorithms: ", built.log);
    return built.shader;
}

void Step::set_arguments(const detail::Shader& shader) const {
    gl::Driver& driver = device_.driver();
    driver.gl.UseProgram(shader.program.name());
    auto locations = shader.parameters.begin();
    for (GLuint unit = 0; unit < inputs_.size(); ++unit) {
        driver.select_texture_unit(unit);
        inputs_[unit].texture->bind(driver.gl);
        describe_array(driver.gl, *locations++, inputs_[unit]);
    }
    for (std::size_t at = 0; at < uniforms_.size(); ++at) {
        const GLint location = locations++->value;
        recipe_.uniforms[at].is_bits ? driver.gl.Uniform4uiv(location, 1, uniforms_[at].data())
                                     : driver.gl.Uniform1i(location, static_cast<GLint>(uniforms_[at][0]));
    }
    for (const ArrayData& output : outputs_)
        describe_array(driver.gl, {.layout = locations++->value}, output);
}

}  // namespace fragpu::algorithms
