#include "steps/recipe.hpp"

#include <bit>

#include "algorithms_shaders.hpp"
#include "compiler/glsl/runtime.hpp"
#include "runtime_shaders.hpp"
#include "steps/function_writer.hpp"
#include "support/texel.hpp"
#include "support/text.hpp"

namespace fragpu::algorithms {
namespace {

/// A file's text with `name` for each NAME.
std::string instantiate(std::string_view file, std::string_view name) {
    constexpr std::string_view placeholder = "NAME";
    std::string text(shader_file(file));
    for (std::size_t at = 0; (at = text.find(placeholder, at)) != std::string::npos;)
        text.replace(at, placeholder.size(), name);
    return text;
}

class RecipeWriter {
public:
    RecipeWriter(const Recipe& recipe, compiler::Libraries& libraries)
        : recipe_(recipe),
          target_(libraries.target()),
          functions_(libraries),
          uniforms_(recipe.launch == Launch::points ? compiler::Uniforms()
                                                    : compiler::Uniforms(target_, is_compute())) {}

    ShaderText write() && {
        std::string code;
        for (const Recipe::Part& part : recipe_.parts) append(code, part.text(functions_), '\n');

        write_start();
        for (const auto& [name, is_bits] : recipe_.uniforms) declare(is_bits ? "uvec4" : "int", name);
        for (const Recipe::Array& input : recipe_.inputs) write_input(input);
        if (recipe_.launch == Launch::points) return {text_ + code, point_colour(), bindings()};

        std::size_t target = 0;
        for (const Recipe::Array& output : recipe_.outputs)
            write_output(output, output.is_written ? target++ : target);
        if (recipe_.canary) write_canary(target);
        line(shader_file(recipe_.launch == Launch::groups ? "groups.glsl" : "texels.glsl"), code);
        if (is_compute()) return {"", text_ + uniforms_.compute_main(), bindings()};
        return {vertex_shader(target_, uniforms_), std::move(text_), bindings()};
    }

private:
    bool is_compute() const {
        return recipe_.launch == Launch::invocations || recipe_.launch == Launch::groups;
    }

    Bindings bindings() const {
        constexpr ValueType layout_type{Scalar::int32, 4};
        Bindings bindings;
        for (const Recipe::Array& input : recipe_.inputs)
            bindings.inputs.push_back({input.name + "_texture", input.name + "_layout"});
        for (const auto& [name, is_bits] : recipe_.uniforms)
            bindings.values.push_back(
                {name, is_bits ? ValueType{Scalar::uint32, 4} : ValueType{Scalar::int32}});
        if (recipe_.launch != Launch::groups) return bindings;
        for (const Recipe::Array& output : recipe_.outputs)
            bindings.values.push_back({output.name + "_layout", layout_type});
        return bindings;
    }

    template <class... Parts>
    void line(const Parts&... parts) {
        append(text_, parts..., '\n');
    }

    template <class... Parts>
    void define(const Parts&... parts) {
        line("#define ", parts...);
    }

    void declare(std::string_view type, std::string_view name) { text_ += uniforms_.declare(type, name); }

    void write_start() {
        const bool has_own_texel =
            recipe_.launch == Launch::fragments || recipe_.launch == Launch::invocations;
        line(preamble(target_, is_compute()));
        if (has_own_texel) {
            line(texel_runtime(uniforms_, is_compute()));
        } else {
            declare("ivec4", uniform_names::layout);
            declare("ivec3", uniform_names::draw);
            declare("vec4", uniform_names::viewport);
            line(runtime::shader_file("fetch.glsl"));
        }
        line(functions_.support());
        define("has_doubles ", int{target_.doubles});
        define("is_compute ", int{is_compute()});
        define("has_groups ", int{recipe_.launch == Launch::groups});
        define("has_canary ", int{recipe_.canary});
        define("has_phases ", int{recipe_.phases});
        define("is_narrow ", int{recipe_.narrow});
        define("pass_lane_bits ", std::countr_zero(static_cast<unsigned>(recipe_.lanes)));
        line(recipe_.macros);
        for (const char* file : {"control.glsl", "bits.glsl", "doubles.glsl"}) line(shader_file(file));
        if (has_own_texel) line(shader_file("addressing.glsl"));
    }

    void write_input(const Recipe::Array& input) {
        const std::string& name = input.name;
        line("uniform highp ", compiler::sampler_type(input.type, input.layered), ' ', name, "_texture;");
        declare("ivec4", name + "_layout");
        define(name, "_lane_bits ", lane_bits(input.type));
        line(instantiate("input.glsl", name), number_readers(name, input.type));
    }

    void write_output(const Recipe::Array& output, std::size_t target) {
        const std::string& name = output.name;
        define(name, "_is_written ", int{output.is_written});
        define(name, "_lane_bits ", lane_bits(output.type));
        if (output.is_written) line(declaration_of(output, target));
        if (recipe_.launch == Launch::groups) {
            declare("ivec4", name + "_layout");
            define(name, "_locate ", output.layered ? "fragpu_locate_in_layers" : "fragpu_locate");
        }
        if (!output.is_atomic) line(instantiate("output.glsl", name));
    }

    void write_canary(std::size_t target) {
        if (recipe_.launch == Launch::groups) define("fragpu_position() ivec2(0)");  // They share one flag.
        line(runtime::shader_file("canary.glsl"));
        line(declaration_of({"canary", ElementType::rgba8, false}, target));
    }

    std::string declaration_of(const Recipe::Array& output, std::size_t target) const {
        const std::string conversion =
            concat("#define ", output.name, "_to_texel to_", compiler::format_name(output.type), '\n');
        const std::string name = output.name + "_output";
        if (output.is_atomic)
            return concat("layout(binding = ", target, ", r32ui) uniform uimage2D ", name, ';');
        if (!is_compute()) return conversion + compiler::fragment_output(output.type, target, name);
        return conversion + compiler::image_output(output.type, target, name,
                                                   output.layered && recipe_.launch == Launch::groups);
    }

    std::string point_colour() const {
        return concat(preamble(target_), "#define has_doubles 0\n", shader_file("control.glsl"),
                      shader_file("bits.glsl"), declaration_of(recipe_.outputs[0], 0),
                      shader_file("point_colour.glsl"));
    }

    const Recipe& recipe_;
    const compiler::Target& target_;
    FunctionWriter functions_;
    compiler::Uniforms uniforms_;
    std::string text_;
};

}  // namespace

std::string Recipe::key() const {
    std::string key = concat(static_cast<int>(launch), lanes, int{canary}, int{phases}, int{narrow}, macros);
    for (const auto* arrays : {&inputs, &outputs}) {
        for (const Array& array : *arrays)
            append(key, array.name, array.layered ? '+' : '-', static_cast<int>(array.type),
                   int{array.is_atomic}, int{array.is_written});
        key += '\n';
    }
    for (const Uniform& uniform : uniforms) append(key, uniform.name, uniform.is_bits ? '+' : '-');
    for (const Part& part : parts) append(key, '\n', part.key);
    return key;
}

ShaderText Recipe::text(compiler::Libraries& libraries) const {
    return RecipeWriter(*this, libraries).write();
}

std::string_view scalar_name(ElementType type) {
    return type == ElementType::uint8 ? "uint" : to_string(type);
}

std::string_view scalar_type(ElementType type) {
    return type == ElementType::float64 ? "Double" : scalar_name(type);
}

std::string_view quad_type(ElementType type) {
    return type == ElementType::float64 ? "DoubleQuad" : compiler::texel_type(type);
}

std::string number_readers(const std::string& name, ElementType type) {
    return (is_number(type) ? number_macros(name + '_', type) : "") + instantiate("numbers.glsl", name);
}

std::string number_macros(std::string_view prefix, ElementType type) {
    const std::string_view name = scalar_name(type);
    return concat("#define ", prefix, "Scalar ", scalar_type(type), "\n#define ", prefix, "Quad ",
                  quad_type(type), "\n#define ", prefix, "scalar_of ", name, "_of\n#define ", prefix,
                  "quad_of ", name, "_quad_of\n");
}

}  // namespace fragpu::algorithms
