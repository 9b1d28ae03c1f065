#include "compiler/clc/general/shader.hpp"

#include <algorithm>
#include <utility>

#include "compiler/glsl/printer.hpp"
#include "compiler/glsl/runtime.hpp"
#include "compiler/passes/passes.hpp"
#include "compiler/schedule.hpp"
#include "runtime_shaders.hpp"
#include "support/rounding.hpp"
#include "support/text.hpp"

namespace fragpu::compiler::clc::general {
namespace {

ir::Function finished(const ir::Function& resumable, const Target& target) {
    ir::Function code = drop_dead_code(propagate(resumable, {flattening(target, 32)}));
    if (target.slow_division) code = drop_dead_code(divide_in_floats(code));
    return target.loop_chains ? break_loop_chains(code) : code;
}

class PassPrinter : private Printer {
public:
    PassPrinter(const Target& target, const Style& style) : Printer(target, style), target_(target) {}

    PassShader write(const ir::Function& code, const Variant& variant, std::size_t targets, bool has_canary) {
        const std::string body = print(code, "fragpu_pass");
        Uniforms uniforms(target_, false);
        std::string& text = shader_.main;
        append(text, preamble(target_), has_canary ? "#define fragpu_has_canary\n" : "", '\n',
               texel_runtime(uniforms, false), '\n');
        for (std::size_t at = 0; at < divide_up(shader_.uniforms.size(), 4); ++at) {
            shader_.bindings.values.push_back({words_name(at), {Scalar::uint32, 4}});
            text += uniforms.declare("uvec4", words_name(at));
        }
        for (std::size_t at = 0; at < variant.textures.size(); ++at) {
            const auto [type, is_layered] = variant.textures[at];
            shader_.bindings.inputs.push_back({sampler_name(at), layout_name(at)});
            append(text, "uniform highp ", sampler_type(type, is_layered), ' ', sampler_name(at), ";\n",
                   uniforms.declare("ivec4", layout_name(at)));
        }
        for (std::size_t at = 0; at < targets; ++at)
            text += fragment_output(ElementType::uint32, at, window_name(at));
        append(text, '\n', has_canary ? runtime::shader_file("canary.glsl") : "", support(), body, '\n',
               runtime::shader_file("work_item.glsl"));
        shader_.vertex = vertex_shader(target_, uniforms);
        return std::move(shader_);
    }

private:
    static std::string words_name(std::size_t at) { return concat("fragpu_words", at); }
    static std::string sampler_name(std::size_t at) { return concat("fragpu_texture", at); }
    static std::string layout_name(std::size_t at) { return concat(uniform_names::layout, at); }
    static std::string window_name(std::size_t at) { return concat("fragpu_window", at); }

    std::string binding(const ir::Instruction& instruction, const std::string& index) override {
        const auto number = static_cast<std::size_t>(instruction.number);
        if (instruction.op == ir::Op::output) return concat(window_name(number / 4), '.', "xyzw"[number % 4]);
        if (instruction.op == ir::Op::uniform) {
            std::vector<std::size_t>& used = shader_.uniforms;
            const auto at = static_cast<std::size_t>(std::ranges::find(used, number) - used.begin());
            if (at == used.size()) used.push_back(number);
            return concat(words_name(at / 4), '.', "xyzw"[at % 4]);
        }
        if (instruction.op != ir::Op::fetch) return Printer::binding(instruction, index);
        const std::size_t texture = instruction.array_number();
        return concat("fragpu_fetch(", sampler_name(texture), ", ", layout_name(texture), ", ", index, ')');
    }

    const Target& target_;
    PassShader shader_;
};

}  // namespace

PassShader write_shader(const Resumable& pass, const Variant& variant, bool has_canary, const Target& target,
                        const Style& style) {
    return PassPrinter(target, style)
        .write(finished(pass.code, target), variant, pass.windows.targets, has_canary);
}

}  // namespace fragpu::compiler::clc::general
