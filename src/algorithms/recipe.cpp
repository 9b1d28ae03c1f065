#include "algorithms/recipe.hpp"

#include <bit>

#include "algorithms_shaders.hpp"
#include "kernel/accessors.hpp"
#include "kernel/helper_library.hpp"
#include "kernel/names.hpp"
#include "kernel/runtime.hpp"
#include "kernel/words.hpp"
#include "runtime_shaders.hpp"
#include "support/characters.hpp"
#include "support/texel.hpp"

namespace fragpu::algorithms {
namespace {

namespace names = kernel::names;

int lane_bits(int lanes) { return std::countr_zero(static_cast<unsigned>(lanes)); }

/// A file's text with `name` for each NAME.
std::string instantiate(std::string_view file, std::string_view name) {
    constexpr std::string_view placeholder = "NAME";
    std::string text(shader_file(file));
    for (std::size_t at = 0; (at = text.find(placeholder, at)) != std::string::npos;)
        text.replace(at, placeholder.size(), name);
    return text;
}

/// The kernel language's helpers that the code names, and all that they need.
std::string helpers_of(std::string_view code, const kernel::Dialect& dialect) {
    kernel::NameSet used;
    for (std::size_t at = 0; (at = code.find(names::prefix, at)) != std::string_view::npos;) {
        const std::size_t start = at;
        while (at < code.size() && is_word(code[at])) ++at;
        used.emplace(code.substr(start, at - start));
    }
    return kernel::HelperLibrary(dialect, Math::accurate).code_for(std::move(used));
}

class RecipeWriter {
public:
    RecipeWriter(const Recipe& recipe, const kernel::Dialect& dialect)
        : recipe_(recipe),
          dialect_(dialect),
          uniforms_(recipe.launch == Launch::points ? kernel::Uniforms()
                                                    : kernel::Uniforms(dialect, is_compute())) {}

    ShaderText write() && {
        std::string code;
        for (const Recipe::Part& part : recipe_.parts) append(code, part.text(), '\n');

        write_start();
        listing_.line(helpers_of(code, dialect_));
        for (const auto& [name, is_bits] : recipe_.uniforms)
            uniforms_.declare(listing_, is_bits ? "uvec4" : "int", name);
        for (std::size_t at = 0; at < recipe_.inputs.size(); ++at) write_input(at);
        if (recipe_.launch == Launch::points) {
            listing_.line(code);
            return {listing_.text(), point_colour().text(), bindings()};
        }
        std::size_t target = 0;
        for (const Recipe::Array& output : recipe_.outputs)
            write_output(output, output.is_written ? target++ : target);
        if (recipe_.canary) write_canary(target);
        listing_.line(shader_file(recipe_.launch == Launch::groups ? "groups.glsl" : "texels.glsl"), code);
        if (is_compute()) uniforms_.write_compute_main(listing_);
        return {is_compute() ? "" : kernel::vertex_shader(dialect_, uniforms_), listing_.text(), bindings()};
    }

private:
    bool is_compute() const {
        return recipe_.launch == Launch::invocations || recipe_.launch == Launch::groups;
    }

    Bindings bindings() const {
        constexpr ValueType layout_type{Scalar::int32, 4};
        Bindings bindings;
        for (std::size_t at = 0; at < recipe_.inputs.size(); ++at)
            bindings.inputs.push_back({names::texture(at), names::layout(at)});
        for (const auto& [name, is_bits] : recipe_.uniforms)
            bindings.values.push_back(
                {name, is_bits ? ValueType{Scalar::uint32, 4} : ValueType{Scalar::int32}});
        if (recipe_.launch != Launch::groups) return bindings;
        for (const Recipe::Array& output : recipe_.outputs)
            bindings.values.push_back({output.name + "_layout", layout_type});
        return bindings;
    }

    template <class... Parts>
    void define(const Parts&... parts) {
        listing_.line("#define ", parts...);
    }

    void write_start() {
        if (recipe_.launch == Launch::fragments || recipe_.launch == Launch::invocations) {
            kernel::Variant variant;
            variant.compute = is_compute();
            kernel::write_runtime(listing_, dialect_, variant, uniforms_);
        } else {
            listing_.line(kernel::preamble(dialect_, is_compute()), kernel::fetching_code(dialect_));
            uniforms_.declare(listing_, "ivec4", names::result_layout);
            uniforms_.declare(listing_, "ivec3", names::draw);
            uniforms_.declare(listing_, "vec4", names::viewport);
        }
        define("has_doubles ", int{dialect_.doubles});
        define("is_compute ", int{is_compute()});
        define("has_groups ", int{recipe_.launch == Launch::groups});
        define("has_canary ", int{recipe_.canary});
        define("has_phases ", int{recipe_.phases});
        define("pass_lane_bits ", lane_bits(recipe_.lanes));
        listing_.line(recipe_.macros, shader_file("bits.glsl"));
    }

    void write_input(std::size_t at) {
        const auto& [name, type, layered, is_atomic, is_written] = recipe_.inputs[at];
        listing_.line("uniform highp ", kernel::sampler_type(type, layered), ' ', names::texture(at), ';');
        uniforms_.declare(listing_, "ivec4", names::layout(at));
        define(name, "_texture ", names::texture(at));
        define(name, "_layout ", names::layout(at));
        define(name, "_lane_bits ", lane_bits(lanes_of(type)));
        if (is_number(type) && (type != ElementType::float64 || dialect_.doubles))
            listing_.line(number_macros(name + '_', type));
        listing_.line(instantiate("input.glsl", name));
    }

    void write_output(const Recipe::Array& output, std::size_t target) {
        const std::string& name = output.name;
        define(name, "_is_written ", int{output.is_written});
        define(name, "_lane_bits ", lane_bits(lanes_of(output.type)));
        if (output.is_written) listing_.line(declaration_of(output, target));
        if (recipe_.launch == Launch::groups) {
            uniforms_.declare(listing_, "ivec4", name + "_layout");
            define(name, "_locate ", output.layered ? "fragpu_locate_in_layers" : "fragpu_locate");
        }
        if (!output.is_atomic) listing_.line(instantiate("output.glsl", name));
    }

    void write_canary(std::size_t target) {
        if (recipe_.launch == Launch::groups) define("fragpu_position() ivec2(0)");  // They share one flag.
        listing_.line(kernel::shader_file("canary.glsl"));
        listing_.line(declaration_of({"canary", ElementType::rgba8, false}, target));
    }

    std::string declaration_of(const Recipe::Array& output, std::size_t target) const {
        const std::string conversion =
            concat("#define ", output.name, "_to_texel to_", kernel::format_name(output.type), '\n');
        const std::string name = output.name + "_output";
        if (output.is_atomic)
            return concat("layout(binding = ", target, ", r32ui) uniform uimage2D ", name, ';');
        if (!is_compute()) return conversion + kernel::fragment_output(output.type, target, name);
        return conversion + kernel::image_output(output.type, target, name,
                                                 output.layered && recipe_.launch == Launch::groups);
    }

    kernel::Listing point_colour() const {
        kernel::Listing listing;
        listing.line(kernel::preamble(dialect_), "#define has_doubles 0\n", shader_file("bits.glsl"));
        listing.line(declaration_of(recipe_.outputs[0], 0), '\n', shader_file("point_colour.glsl"));
        return listing;
    }

    const Recipe& recipe_;
    const kernel::Dialect& dialect_;
    kernel::Uniforms uniforms_;
    kernel::Listing listing_;
};

}  // namespace

std::string Recipe::key() const {
    std::string key = concat(static_cast<int>(launch), lanes, int{canary}, int{phases}, macros);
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

ShaderText Recipe::text(const kernel::Dialect& dialect) const { return RecipeWriter(*this, dialect).write(); }

std::string_view quad_type(ElementType type) {
    return type == ElementType::float64 ? "dvec4" : kernel::texel_type(type);
}

std::string number_macros(std::string_view prefix, ElementType type) {
    const std::string_view scalar = kernel::glsl_type(type);
    return concat("#define ", prefix, "Scalar ", scalar, "\n#define ", prefix, "Quad ", quad_type(type),
                  "\n#define ", prefix, "scalar_of ", scalar, "_of\n#define ", prefix, "quad_of ", scalar,
                  "_quad_of\n");
}

}  // namespace fragpu::algorithms
