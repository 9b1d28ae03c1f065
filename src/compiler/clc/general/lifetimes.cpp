#include "compiler/clc/general/lifetimes.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace fragpu::compiler::clc::general {
namespace {

using ir::Op;

class LifetimeFinder {
public:
    explicit LifetimeFinder(const Stops& stops) : stops_(stops) {}

    Lifetimes run(const ir::Function& code) {
        find_carriers(code.body);
        live_before(code.body, {}, {}, true);
        std::erase_if(found_.kept, [](const Lifetimes::Kept& kept) { return kept.first > kept.last; });
        for (const ir::Value loop : stops_.counted) {
            const Stops::Span span = stops_.spans.at(loop);
            found_.turns[loop] = ir::new_variable("turns", ir::Type::u32);
            found_.kept.push_back({found_.turns[loop], span.first, span.last, true});
        }
        std::stable_sort(found_.kept.begin(), found_.kept.end(),
                         [](const auto& a, const auto& b) { return a.first < b.first; });
        return std::move(found_);
    }

private:
    /// Of variables, by their places in `found_.kept`.
    using Live = std::set<std::size_t>;

    bool is_fixed(ir::Value value) const { return is_input(value->op) || found_.fixed.contains(value); }

    void find_carriers(const ir::Block& block) {
        for (const ir::Instruction* each : block) {
            const bool is_quick = is_pure(each->op) && (each->op != Op::apply || each->function->loops == 0);
            if (is_quick &&
                std::ranges::all_of(each->operands, [this](ir::Value of) { return is_fixed(of); }))
                found_.fixed.insert(each);

            const bool cuts = stops_.spans.contains(each);
            use_operands(*each);
            for (const ir::Block& inner : each->blocks) {
                stretch_ += cuts ? 1 : 0;
                find_carriers(inner);
            }
            stretch_ += cuts ? 1 : 0;
            if (each->op == Op::memory_load) use_operands(*each);
            stretches_[each] = stretch_;
        }
    }

    void use_operands(const ir::Instruction& user) {
        for (const ir::Value operand : user.operands) {
            if (is_fixed(operand) || stretches_.at(operand) == stretch_) continue;
            ir::VariableRef& carrier = found_.carriers[operand];
            if (!carrier) carrier = ir::new_variable("carried", operand->type);
        }
    }

    std::size_t number_of(const ir::VariableRef& variable) {
        const auto [known, is_new] = numbers_.try_emplace(variable.get(), found_.kept.size());
        if (is_new) found_.kept.push_back({variable, UINT32_MAX, 0});
        return known->second;
    }

    /// What is live before the block, given what is after it and after the innermost loop.
    Live live_before(const ir::Block& block, Live live, const Live& past_loop, bool records) {
        for (std::size_t at = block.size(); at-- > 0;) {
            const ir::Instruction& each = *block[at];
            if (const auto carrier = found_.carriers.find(&each); carrier != found_.carriers.end())
                live.erase(number_of(carrier->second));
            if (each.op == Op::store && each.variable->length == 0) live.erase(number_of(each.variable));
            if (each.op == Op::load && each.variable->table.empty()) live.insert(number_of(each.variable));
            if (each.op == Op::leave) live = past_loop;
            if (each.op == Op::branch) {
                Live other = live_before(each.blocks[1], live, past_loop, records);
                live = live_before(each.blocks[0], std::move(live), past_loop, records);
                live.merge(other);
            } else if (each.op == Op::loop) {
                // A later turn can only need what the first could.
                const Live after = std::exchange(live, {});
                live = live_before(each.blocks[0], {}, after, false);
                if (records) live_before(each.blocks[0], live, after, true);
            }

            // A load stops before it is made, and an atomic after.
            if (each.op == Op::memory_load) need_operands(each, live);
            if (records && each.op != Op::branch) record(each, live);
            need_operands(each, live);
        }
        return live;
    }

    void need_operands(const ir::Instruction& user, Live& live) {
        for (const ir::Value operand : user.operands) {
            if (const auto carrier = found_.carriers.find(operand); carrier != found_.carriers.end())
                live.insert(number_of(carrier->second));
        }
    }

    void record(const ir::Instruction& each, const Live& live) {
        const auto span = stops_.spans.find(&each);
        if (span == stops_.spans.end()) return;
        for (const std::size_t number : live) {
            Lifetimes::Kept& kept = found_.kept[number];
            kept.first = std::min(kept.first, span->second.first);
            kept.last = std::max(kept.last, span->second.first);
        }
    }

    const Stops& stops_;
    Lifetimes found_;
    std::size_t stretch_ = 0;
    std::unordered_map<ir::Value, std::size_t> stretches_;
    std::unordered_map<const ir::Variable*, std::size_t> numbers_;
};

}  // namespace

Lifetimes find_lifetimes(const ir::Function& code, const Stops& stops) {
    return LifetimeFinder(stops).run(code);
}

}  // namespace fragpu::compiler::clc::general
