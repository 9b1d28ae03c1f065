// A walk that is not aligned with texels, or a window that slides, ends each turn in texels that the next
// turn starts in.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "compiler/analysis/steps.hpp"
#include "compiler/ir/identities.hpp"
#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

using ir::Op;
using ir::Value;

/// How much the integers that every turn of a loop works out grow from one turn to the next.
class Paces {
public:
    explicit Paces(const ir::Block& body) : inside_(body.begin(), body.end()) {
        auto steps = steps_in(body);
        for (const ir::Instruction* each : body) {
            if (each->op == Op::store) steps.erase(each->variable.get());
            if (const auto step = steps.find(each->variable.get()); step != steps.end())
                paces_[each] = step->second;
            if (const std::optional<std::int64_t> pace =
                    is_integer(each->type) ? combined(*each) : std::nullopt)
                paces_[each] = *pace;
        }
    }

    std::optional<std::int64_t> of(Value value) const {
        if (!inside_.contains(value)) return 0;
        const auto found = paces_.find(value);
        return found != paces_.end() ? std::optional(found->second) : std::nullopt;
    }

private:
    std::optional<std::int64_t> combined(const ir::Instruction& value) const {
        constexpr std::int64_t fastest = 1024;
        if (value.operands.empty()) return std::nullopt;
        const Value last = value.operands.back();
        const std::optional<std::int64_t> a = of(value.operands[0]);
        const std::optional<std::int64_t> b = of(last);
        if (!a || !b || std::abs(*a) > fastest || std::abs(*b) > fastest) return std::nullopt;
        if (value.op == Op::add || value.op == Op::subtract) return value.op == Op::add ? *a + *b : *a - *b;
        if (value.op == Op::convert && is_integer(last->type)) return a;
        if (value.op == Op::multiply && last->is_constant()) return *a * last->integer();
        return std::nullopt;
    }

    std::unordered_set<Value> inside_;
    std::unordered_map<Value, std::int64_t> paces_;
};

class TexelCarrier : public ir::Rewriter {
public:
    using Rewriter::Rewriter;

private:
    using Channels = std::array<ir::VariableRef, 4>;

    ir::Value rewrite(const ir::Instruction& old) override {
        if (old.op == Op::channel && carried_.contains(old.operands[0]))
            return builder().load(carried_[old.operands[0]][static_cast<std::size_t>(old.number)]);
        if (old.op != Op::loop) return copy(old);
        const ir::Block& body = old.blocks[0];
        const Paces paces(body);
        const std::vector<std::pair<Value, Value>> pairs = repeated_fetches(body, paces);
        for (const auto& [later, earlier] : pairs) {
            work_out(later, body);
            const Value first = now(later);
            for (std::size_t at = 0; at < 4; ++at) {
                const Value value = channel(first, at);
                builder().store(carried_[later][at] = ir::new_variable("carried", value->type), value);
            }
        }
        builder().loop(old.variable, builder().capture([&] {
            rewrite_all(body);
            pass_on(pairs);
        }),
                       old.number);
        return nullptr;
    }

    /// Whether it is an element's index shifted to its texel's, plus a little. A counter that wraps round
    /// then takes it outside every array, where a user's longer shift might not.
    static bool is_texel_of_element(const ir::Displaced& texel) {
        constexpr std::int64_t little = 1 << 20;
        return texel.base != nullptr && texel.base->op == Op::shift_right &&
               std::abs(texel.offset) < little &&
               (texel.base->operands[1]->is(1) || texel.base->operands[1]->is(2));
    }

    /// Each fetch whose texel the turn before fetched too, with the fetch that did.
    static std::vector<std::pair<Value, Value>> repeated_fetches(const ir::Block& body, const Paces& paces) {
        std::map<std::tuple<Value, Value, std::int64_t>, Value> by_place;
        ir::Values fetches;
        for (const ir::Instruction* each : body) {
            if (each->op != Op::fetch || each->operands.size() < 2) continue;
            const ir::Displaced texel = ir::displacement_of(each->operands[1]);
            if (is_texel_of_element(texel))
                by_place[{each->operands[0], texel.base, texel.offset}] = fetches.emplace_back(each);
        }
        std::vector<std::pair<Value, Value>> pairs;
        for (const Value fetch : fetches) {
            const auto [base, offset] = ir::displacement_of(fetch->operands[1]);
            const std::int64_t pace = paces.of(base->operands[0]).value_or(0);
            const std::int64_t lanes = std::int64_t{1} << base->operands[1]->number;
            const auto earlier = by_place.find({fetch->operands[0], base, offset + pace / lanes});
            if (pace != 0 && pace % lanes == 0 && earlier != by_place.end())
                pairs.emplace_back(fetch, earlier->second);
        }
        return pairs;
    }

    /// Adds, before the loop, what the value is in its first turn.
    void work_out(Value value, const ir::Block& body) {
        if (std::ranges::find(body, value) == body.end() || !worked_out_.insert(value).second) return;
        for (const Value operand : value->operands) work_out(operand, body);
        ir::Instruction first = *value;
        first.range = {};  // It may hold only past a test.
        replace(value, copy(first));
    }

    void pass_on(const std::vector<std::pair<Value, Value>>& pairs) {
        std::vector<std::pair<ir::VariableRef, Value>> stores;
        for (const auto& [later, earlier] : pairs) {
            for (std::size_t at = 0; at < 4; ++at) {
                stores.emplace_back(carried_[later][at], carried_.contains(earlier)
                                                             ? builder().load(carried_[earlier][at])
                                                             : channel(now(earlier), at));
            }
        }
        for (const auto& [variable, value] : stores) builder().store(variable, value);
    }

    Value channel(Value texel, std::size_t at) {
        const ir::Type type = texel->type == ir::Type::texel_f32   ? ir::Type::f32
                              : texel->type == ir::Type::texel_i32 ? ir::Type::i32
                                                                   : ir::Type::u32;
        return builder().add({Op::channel, type, {texel}, at});
    }

    std::unordered_map<Value, Channels> carried_;
    std::unordered_set<Value> worked_out_;
};

}  // namespace

ir::Function carry_texels(const ir::Function& function) { return run_pass<TexelCarrier>(function); }

}  // namespace fragpu::compiler
