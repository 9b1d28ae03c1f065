#include "compiler/clc/direct/shader.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "compiler/analysis/cost.hpp"
#include "compiler/clc/direct/indices.hpp"
#include "compiler/clc/direct/invocation.hpp"
#include "compiler/clc/direct/known_loops.hpp"
#include "compiler/clc/lowering/costs.hpp"
#include "compiler/glsl/printer.hpp"
#include "compiler/glsl/runtime.hpp"
#include "compiler/passes/passes.hpp"
#include "runtime_shaders.hpp"
#include "support/rounding.hpp"
#include "support/text.hpp"

namespace fragpu::compiler::clc::direct {
namespace {

ir::Function optimised(const ir::Function& invocation, const Target& target) {
    constexpr std::size_t most_turns = 16, quick_to_compile = 1000, quick_on_a_processor = 200;
    ir::Function code = drop_dead_code(propagate(invocation, flattening));
    if (contains(code.body, ir::Op::loop) &&
        (!target.software || cost_of(code.body) <= quick_on_a_processor)) {
        code = drop_dead_code(propagate(code, unrolling(most_turns)));
        if (const auto unrolled = unroll_known_loops(code))
            code = drop_dead_code(propagate(*unrolled, unrolling(most_turns)));
    }
    if (!target.software && cost_of(code.body) <= quick_to_compile) {
        // A GPU then starts the loads of several turns at once.
        if (const auto unrolled = unroll_walks(code, {}, 4))
            code = drop_dead_code(propagate(*unrolled, flattening));
    }
    if (!target.software) code = drop_dead_code(share_indices(code));
    if (target.slow_division) code = drop_dead_code(divide_in_floats(code));
    return target.loop_chains ? break_loop_chains(code) : code;
}

class GridPrinter : private Printer {
public:
    GridPrinter(const Outline& outline, const Variant& variant, const Target& target, const Style& style,
                std::size_t images)
        : Printer(target, style),
          outline_(outline),
          variant_(variant),
          target_(target),
          memories_(variant.placement.memories(outline)),
          images_(images) {}

    GridShader write(const ir::Function& code) {
        const std::string body = print(code, "fragpu_run");
        std::string& text = shader_.main;
        const auto& [x, y, z] = variant_.group;
        append(text, preamble(target_, true), outline_.needs_groups ? "" : "#define fragpu_has_padding\n",
               "layout(local_size_x = ", x, ", local_size_y = ", y, ", local_size_z = ", z, ") in;\n\n");

        Uniforms uniforms(target_, true);
        text += uniforms.declare("ivec3", uniform_names::draw);
        const auto declare = [&](const std::string& name) {
            shader_.bindings.values.push_back({name, {Scalar::uint32, 4}});
            text += uniforms.declare("uvec4", name);
        };
        declare("fragpu_items");
        for (std::size_t at = 0; at < divide_up(shader_.words.size(), 4); ++at)
            declare(concat("fragpu_words", at));

        const bool has_signals =
            outline_.has_barriers || std::ranges::any_of(memories_, [](const Memory& each) {
                return each.usage.has_atomics || each.usage.is_volatile;
            });
        for (std::size_t at = 0; at < memories_.size(); ++at) text += declaration(at, has_signals);
        append(text, '\n', runtime::shader_file("direct_item.glsl"), '\n');
        if (variant_.has_record()) {
            append(text, "#define fragpu_record_binding ",
                   std::ranges::count_if(memories_, [](const Memory& each) { return !each.is_shared(); }),
                   '\n', runtime::shader_file("direct_fault.glsl"), '\n');
        }
        if (variant_.has_canary)
            append(text, "#define fragpu_has_canary\n", runtime::shader_file("canary.glsl"), '\n');
        append(text, support(), body, '\n', runtime::shader_file("direct_main.glsl"), '\n',
               uniforms.compute_main());
        return std::move(shader_);
    }

private:
    static std::string_view type_of(const Memory& memory) {
        return memory.usage.orders_signed ? "int" : "uint";
    }

    bool is_image(std::size_t at) const {
        return at < images_ && !memories_[at].is_shared() && !memories_[at].usage.is_written();
    }

    /// With `has_signals`, an item can know that another has stored something.
    std::string declaration(std::size_t at, bool has_signals) const {
        if (is_image(at))
            return concat("layout(r32ui, binding = ", at, ") readonly uniform uimageBuffer fragpu_memory", at,
                          ";\n");
        const Memory& memory = memories_[at];
        const Use& usage = memory.usage;
        const std::string array = concat(memory.is_wide() ? "uvec4" : type_of(memory), " fragpu_memory", at);
        if (memory.is_shared())
            return concat("shared ", array, '[', divide_up(memory.shared_bytes, memory.is_wide() ? 16 : 4),
                          "];\n");
        const bool is_coherent = usage.has_narrow_stores || (has_signals && usage.stores) ||
                                 (usage.has_atomics && usage.loads > 0);
        const std::string_view access = !usage.is_written() ? "readonly "
                                        : usage.is_volatile ? "coherent volatile "
                                        : is_coherent       ? "coherent "
                                                            : "";
        return concat("layout(std430, binding = ", at, ") restrict ", access, "buffer fragpu_buffer", at,
                      " { ", array, "[]; };\n");
    }

    std::string binding(const ir::Instruction& instruction, const std::string& operands) override {
        if (instruction.op == ir::Op::uniform) {
            std::vector<std::size_t>& used = shader_.words;
            const auto word = static_cast<std::size_t>(instruction.number);
            const auto at = static_cast<std::size_t>(std::ranges::find(used, word) - used.begin());
            if (at == used.size()) used.push_back(word);
            return concat("fragpu_words", at / 4, '.', "xyzw"[at % 4]);
        }
        if (instruction.op < ir::Op::memory_load) return Printer::binding(instruction, operands);
        if (instruction.name == "fragpu_vote") need("direct_vote.glsl");
        return instruction.name.empty() ? access(instruction, operands)
                                        : concat(instruction.name, '(', operands, ')');
    }

    std::string access(const ir::Instruction& instruction, const std::string& operands) const {
        // In the order of Atomic.
        constexpr std::array<std::string_view, 9> atomics = {"Add", "Exchange", "And", "Or", "Xor",
                                                             "Min", "Max",      "Min", "Max"};
        const Access how = Access::of(instruction);
        const Memory& memory = memories_[how.object / 4];
        const std::string_view verb = instruction.op == ir::Op::memory_load ? "fragpu_load" : "fragpu_store";
        const std::string rest = concat(", fragpu_memory", how.object / 4, ", ", operands, ')');
        if (is_image(how.object / 4))
            return concat("fragpu_load_image(", memory.is_wide() ? 4 : 1, ", ", how.object % 4, rest);
        if (memory.is_wide()) return concat(verb, "_lane(", "xyzw"[how.object % 4], rest);
        if (instruction.op != ir::Op::atomic) return concat(verb, '(', type_of(memory), rest);
        if (how.operation == Atomic::compare_exchange)
            return concat("fragpu_compare_exchange(", type_of(memory), rest);
        return concat("fragpu_atomic(atomic", atomics[static_cast<std::size_t>(how.operation)], ", ",
                      type_of(memory), rest);
    }

    const Outline& outline_;
    const Variant& variant_;
    const Target& target_;
    std::vector<Memory> memories_;
    std::size_t images_;
    GridShader shader_;
};

}  // namespace

GridShader write_shader(const Entry& entry, const Outline& outline, const Variant& variant,
                        const Target& target, const Style& style, std::size_t images) {
    return GridPrinter(outline, variant, target, style, images)
        .write(optimised(invocation_of(entry, outline, variant), target));
}

}  // namespace fragpu::compiler::clc::direct
