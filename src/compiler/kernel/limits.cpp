#include "compiler/kernel/limits.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "compiler/analysis/cost.hpp"
#include "compiler/kernel/module.hpp"

namespace fragpu::compiler {
namespace {

/// Measures code as it will be once every call is inlined, without inlining it.
class Measurer {
public:
    explicit Measurer(const Source& source) : source_(source) {}

    struct Size {
        std::size_t instructions = 0, cost = 0, nesting = 0, nested_loops = 0;
    };

    Size measure(const ir::Block& block, std::size_t depth) {
        Size total;
        for (const ir::Instruction* each : block) {
            const Size size = measure(*each, depth);
            total = {total.instructions + size.instructions, total.cost + size.cost,
                     std::max(total.nesting, size.nesting), std::max(total.nested_loops, size.nested_loops)};
            check(total, depth, each->offset);
        }
        return total;
    }

private:
    Size measure(const ir::Instruction& instruction, std::size_t depth) {
        Size size{1, own_cost(instruction)};
        const auto add = [&size](const Size& inner) {
            size = {size.instructions + inner.instructions, size.cost + inner.cost,
                    std::max(size.nesting, inner.nesting + 1),
                    std::max(size.nested_loops, inner.nested_loops)};
        };
        check({}, depth, instruction.offset);
        for (const ir::Block& block : instruction.blocks) add(measure(block, depth + 1));
        if (instruction.op == ir::Op::call) add(measure_call(instruction, depth + 1));
        if (instruction.op == ir::Op::loop && instruction.variable->name == "loop") ++size.nested_loops;
        return size;
    }

    Size measure_call(const ir::Instruction& call, std::size_t depth) {
        const ir::Function& function = *call.function;
        if (!function.pool)
            source_.fail_at(call.offset, "'", function.name, "' is declared, but never defined");
        const auto [known, is_new] = functions_.try_emplace(&function);
        std::optional<Size>& size = known->second;
        if (is_new) size = measure(function.body, depth);
        if (!size)
            source_.fail_at(call.offset, "'", function.name,
                            "' calls itself, and a kernel has no recursion; use a loop");
        return *size;
    }

    void check(const Size& size, std::size_t depth, std::size_t offset) const {
        const auto require = [&](std::size_t amount, std::size_t limit, std::string_view problem) {
            if (amount > limit)
                source_.fail_at(Errc::limit_exceeded, offset, problem, "; the limit is ", limit);
        };
        require(size.nested_loops, limits::nested_loops, "loops nest too deeply");
        require(depth + size.nesting, limits::inlined_nesting, "calls and statements nest too deeply");
        require(size.instructions, limits::instructions,
                "with every call inlined, the kernel has too many operations");
    }

    const Source& source_;
    std::unordered_map<const ir::Function*, std::optional<Size>>
        functions_;  // Empty while it is being measured.
};

}  // namespace

std::size_t check_limits(const Module& module) {
    return Measurer(module.kernel.source).measure(module.element.body, 0).cost;
}

void check_cost(const Module& module, const Target& target, std::size_t cost) {
    if (cost <= limits::cost(target)) return;
    module.kernel.source.fail_at(
        Errc::limit_exceeded, module.offset, "with every call inlined, the kernel comes to ", cost,
        " operations, and would take too long to compile; the limit on this device is ", limits::cost(target),
        ", so put repeated work in a loop");
}

}  // namespace fragpu::compiler
