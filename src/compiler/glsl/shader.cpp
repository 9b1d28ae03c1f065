#include "compiler/glsl/shader.hpp"

#include <set>

#include "compiler/glsl/printer.hpp"
#include "compiler/glsl/runtime.hpp"
#include "runtime_shaders.hpp"
#include "support/work_group.hpp"

namespace fragpu::compiler {
namespace {

std::string output_name(std::size_t target) { return concat("fragpu_output", target); }
std::string image_name(std::size_t target) { return concat("fragpu_image", target); }
std::string texture_name(std::size_t input) { return concat("fragpu_texture", input); }
std::string staged_name(std::size_t input) { return concat("fragpu_staged", input); }
std::string value_name(std::size_t input, std::size_t part) {
    return concat("fragpu_value", input, '_', part);
}

class ShaderWriter : private Printer {
public:
    ShaderWriter(std::span<const Parameter> inputs, const Variant& variant, const Target& target,
                 const Style& style)
        : Printer(target, style),
          inputs_(inputs),
          variant_(variant),
          target_(target),
          style_(style),
          uniforms_(target, variant.compute) {
        for (const Variant::Output& output : variant.outputs)
            targets_.insert(targets_.end(), static_cast<std::size_t>(variant.parts()), output.type);
        if (variant.has_report())
            targets_.push_back(variant.has_sites ? ElementType::uint32 : ElementType::rgba8);
    }

    ShaderText write(const ir::Function& texel) {
        const std::string body = print(texel, "fragpu_compute");
        ShaderText shader;
        std::string& text = shader.main;
        append(text, preamble(target_, variant_.compute), '\n',
               texel_runtime(uniforms_, variant_.compute, variant_.sharers()), '\n',
               variant_.canary ? runtime::shader_file("canary.glsl") : "");
        for (std::size_t at = 0; at < inputs_.size(); ++at)
            text += inputs_[at].is_array() ? declare_array(at, shader.bindings)
                                           : declare_value(at, shader.bindings);
        for (std::size_t at = 0; at < targets_.size(); ++at) text += declare_target(at);
        append(text, '\n', support());
        if (style_.precision != Precision::high)
            append(text, "precision ", style_.precision == Precision::low ? "lowp" : "mediump", " float;\n");
        append(text, body, '\n', variant_.compute ? compute_main() : fragment_main());
        if (!variant_.compute) shader.vertex = vertex_shader(target_, uniforms_);
        return shader;
    }

private:
    std::string binding(const ir::Instruction& instruction, const std::string& index) override {
        const auto number = static_cast<std::size_t>(instruction.number);
        if (instruction.op == ir::Op::output) return concat(output_name(number / 4), '.', "xyzw"[number % 4]);
        if (instruction.op == ir::Op::uniform) return uniform(number / 16, number % 16);
        if (instruction.operands.empty()) return Printer::binding(instruction, index);
        const std::size_t input = instruction.array_number();
        if (instruction.op == ir::Op::extent)
            return concat(used(of_array(uniform_names::extents, input)), '.', "xyzw"[number]);
        if (instruction.op == ir::Op::size) return used(of_array(uniform_names::layout, input)) + ".x";
        if (instruction.op != ir::Op::fetch) return Printer::binding(instruction, index);
        if (index.empty()) return concat("fragpu_fetch_own(", texture_name(input), ')');
        if (variant_.arguments[input].is_staged)
            return concat(staged_name(input), "[(", index, ") & ", most_staged_texels - 1, ']');
        return concat("fragpu_fetch(", texture_name(input), ", ",
                      used(of_array(uniform_names::layout, input)), ", ", index, ')');
    }

    std::string uniform(std::size_t input, std::size_t component) {
        const Type& type = inputs_[input].value_type;
        if (type.holds_doubles()) return used(value_name(input, component));
        const std::string column = type.is_matrix() ? concat('[', component / type.rows, ']') : "";
        return concat(used(value_name(input, 0)), column,
                      type.is_scalar() ? "" : concat('.', "xyzw"[component % type.rows]));
    }

    /// Past the inputs, the uniform is the first target's.
    std::string of_array(std::string_view uniform, std::size_t input) const {
        return input < inputs_.size() ? concat(uniform, input) : std::string(uniform);
    }

    const std::string& used(const std::string& uniform) { return *used_.insert(uniform).first; }

    std::string declare_if_used(std::string_view type, const std::string& name) {
        return used_.contains(name) ? uniforms_.declare(type, name) : "";
    }

    std::string declare_array(std::size_t at, Bindings& bindings) {
        const Bindings::Input& input = bindings.inputs.emplace_back(Bindings::Input{
            texture_name(at), of_array(uniform_names::layout, at), of_array(uniform_names::extents, at)});
        std::string layout =
            declare_if_used("ivec4", variant_.arguments[at].is_staged ? used(input.layout) : input.layout);
        if (variant_.arguments[at].is_staged)
            append(layout, "shared ", texel_type(*inputs_[at].element), ' ', staged_name(at), '[',
                   most_staged_texels, "];\n");
        return concat("// ", to_string(inputs_[at]), "\nuniform highp ",
                      sampler_type(*inputs_[at].element, variant_.arguments[at].layered), ' ', input.sampler,
                      ";\n", layout, declare_if_used("ivec4", input.extents));
    }

    /// A double is passed as its words, whether or not the driver has doubles.
    std::string declare_value(std::size_t at, Bindings& bindings) {
        if (inputs_[at].is_const) return "";
        const Type& type = inputs_[at].value_type;
        std::string text = concat("// ", to_string(inputs_[at]), '\n');
        for (std::size_t part = 0; part < (type.holds_doubles() ? type.size : 1); ++part) {
            bindings.values.push_back(
                {value_name(at, part), type.holds_doubles()
                                           ? ValueType{Scalar::f64}
                                           : ValueType{type.scalar, type.rows, type.columns}});
            text += declare_if_used(type.holds_doubles() ? "uvec2" : to_string(type),
                                    bindings.values.back().name);
        }
        return text;
    }

    std::string declare_target(std::size_t at) const {
        const std::string_view texel = texel_type(targets_[at]);
        if (!variant_.compute) return fragment_output(targets_[at], at, output_name(at));
        const std::string_view scalar = texel[0] == 'v' ? "float" : texel[0] == 'i' ? "int" : "uint";
        const std::string gathered =
            concat("shared ", scalar, " fragpu_gathered", at, '[', WorkGroup::size * channels(), "];\n");
        return concat(image_output(targets_[at], at, image_name(at)), texel, ' ', output_name(at), ";\n",
                      variant_.sharers() > 1 ? gathered : "");
    }

    int channels() const { return 4 / variant_.lanes(); }

    std::string computation() const {
        std::string text;
        for (std::size_t at = 0; at < targets_.size(); ++at)
            append(text, "    ", output_name(at), " = ", texel_type(targets_[at]), "(0);\n");
        return text + "    fragpu_compute();\n";
    }

    std::string fragment_main() const {
        return concat("void main() {\n", computation(),
                      variant_.phases ? "    if (!fragpu_in_phase()) discard;\n" : "", "}\n");
    }

    std::string compute_main() const {
        const std::string stop = variant_.needs_untiling() ? "!fragpu_in_texture()) return;\n"
                                                           : concat("!fragpu_exists(fragpu_texel_index() * ",
                                                                    variant_.lanes(), ")) return;\n");
        std::string text = "void fragpu_main() {\n" + staging();
        if (variant_.sharers() == 1) append(text, "    if (", stop, computation());
        if (variant_.sharers() > 1)
            append(text, computation(), gathering("    if (fragpu_lane() != 0 || " + stop));
        for (std::size_t at = 0; at < targets_.size(); ++at)
            append(text, "    imageStore(", image_name(at), ", fragpu_position(), ", output_name(at), ");\n");
        return concat(text, "}\n\n", uniforms_.compute_main());
    }

    /// Every invocation of the group helps, even one that has nothing to compute.
    std::string staging() const {
        std::string text;
        for (std::size_t at = 0; at < variant_.arguments.size(); ++at) {
            if (variant_.arguments[at].is_staged)
                append(text, "    fragpu_stage(", staged_name(at), ", ", texture_name(at), ", ",
                       of_array(uniform_names::layout, at), ");\n");
        }
        return text.empty() ? text : text + "    barrier();\n";
    }

    /// An image takes whole texels, so the first invocation of each collects the others' elements, which
    /// `stop`.
    std::string gathering(const std::string& stop) const {
        std::string shared;
        std::string collected;
        for (std::size_t at = 0; at < targets_.size(); ++at) {
            for (int channel = 0; channel < 4; ++channel) {
                const std::string slot =
                    concat("fragpu_gathered", at, "[fragpu_slot() * ", channels(), " + ", channel, ']');
                const std::string own = concat(output_name(at), '[', channel, ']');
                channel < channels() ? append(shared, "    ", slot, " = ", own, ";\n")
                                     : append(collected, "    ", own, " = ", slot, ";\n");
            }
        }
        return concat(shared, "    barrier();\n", stop, collected);
    }

    std::span<const Parameter> inputs_;
    const Variant& variant_;
    const Target& target_;
    const Style& style_;
    Uniforms uniforms_;
    std::vector<ElementType> targets_;
    std::set<std::string> used_;  // Uniforms.
};

}  // namespace

ShaderText write_shader(const ir::Function& texel, std::span<const Parameter> inputs, const Variant& variant,
                        const Target& target, const Style& style) {
    return ShaderWriter(inputs, variant, target, style).write(texel);
}

}  // namespace fragpu::compiler
