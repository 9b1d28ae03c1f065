#include "compiler/clc/staged/results.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>

#include "compiler/clc/staged/follower.hpp"

namespace fragpu::compiler::clc::staged {
namespace {

using ir::Op;
using ir::Value;

Polynomial constant_sum(std::size_t number) {
    return sum_of({}, {{Monomial(), 1}}, static_cast<std::uint32_t>(number));
}

/// Each digit goes on for as long as the places keep to its first step.
std::optional<std::vector<std::size_t>> radices_of(const ir::Values& places, Words& words) {
    std::vector<std::size_t> radices;
    for (std::size_t weight = 1; weight < places.size(); weight *= radices.back()) {
        const std::optional<Polynomial> step = words.distance(places[0], places[weight]);
        std::size_t count = 2;
        while (step && count * weight < places.size() &&
               words.distance(places[(count - 1) * weight], places[count * weight]) == step)
            ++count;
        if (!step || places.size() % (count * weight) != 0) return std::nullopt;
        radices.push_back(count);
    }
    return radices;
}

}  // namespace

Words::Words(const ir::Function& code, const Assumptions& assumed)
    : assumed_(assumed), terms_({assumed.group_size(0), assumed.group_size(1), assumed.group_size(2)}) {
    const auto is_followed = [](Value each) {
        return is_word(each->type) || each->type == ir::Type::boolean;
    };
    walk(code.body, [&](const ir::Instruction& each) {
        if (is_pure(each.op) && is_followed(&each) && std::ranges::all_of(each.operands, is_followed))
            known_[&each] = term_of_operation(each);
    });
}

/// A choice that is the same for the whole launch, such as whether a matrix is transposed, is a sum too.
Value Words::term_of_operation(const ir::Instruction& operation) {
    ir::Values operands;
    for (const Value operand : operation.operands) operands.push_back(term_of(operand));
    const ir::Type type = operation.type;
    if (operation.op != Op::select || !is_word(type) || !terms_.has_only(operands[0], uses_arguments))
        return terms_.make(operation, std::move(operands));
    const Value flag = terms_.op(Op::select, {operands[0], terms_.integer(type, 1), terms_.integer(type, 0)});
    const Value gain = terms_.op(Op::subtract, {operands[1], operands[2]});
    return terms_.op(Op::add, {operands[2], terms_.op(Op::multiply, {flag, gain})});
}

Value Words::term_of(Value word) {
    Value& term = known_[word];
    if (term == nullptr)
        term = is_input(word->op) ? term_of_input(terms_, assumed_, word) : terms_.unknown(word->type);
    return term;
}

std::optional<Polynomial> Words::distance(Value from, Value to) {
    const Polynomial& start = terms_.polynomial(term_of(from));
    Polynomial difference = sum_of(terms_.polynomial(term_of(to)), start, UINT32_MAX);
    for (const auto& [monomial, factor] : difference) {
        for (const std::size_t atom : monomial) {
            if (!terms_.has_only(terms_.atom(atom), uses_arguments)) return std::nullopt;
        }
    }
    return difference;
}

std::optional<std::vector<Polynomial>> Results::steps_of(const ir::Values& word, Words& words) const {
    std::vector<Polynomial> steps;
    std::size_t weight = 1;
    for (const std::size_t radix : radices) {
        const std::optional<Polynomial> step = words.distance(word[0], word[weight]);
        if (!step) return std::nullopt;
        for (std::size_t at = weight + 1; at < weight * radix; ++at) {
            if (words.distance(word[at - weight], word[at]) != step) return std::nullopt;
        }
        steps.push_back(*step);
        weight *= radix;
    }
    return steps;
}

std::optional<Results> results_of(const ir::Function& code, Words& words, std::size_t places_in_each) {
    constexpr std::size_t most_results = 256, texel_bytes = 16;
    ir::Values stores;
    walk(code.body, [&](const ir::Instruction& each) {
        if (each.op == Op::memory_store) stores.push_back(&each);
    });
    if (stores.empty()) return std::nullopt;
    const std::size_t bytes = Access::of(*stores[0]).bytes, width = places_in_each * bytes;

    Results results;
    ir::Values firsts;  // The first place of each result.
    std::map<Value, std::size_t> places;
    for (const Value store : stores) {
        const Value offset = store->operands[0];
        const auto [place, is_new] = places.try_emplace(words.term_of(offset), places.size());
        const std::size_t result = place->second / places_in_each, part = place->second % places_in_each;
        if (result == firsts.size()) firsts.push_back(offset);
        if (store->number != stores[0]->number || result == most_results ||
            (is_new && words.distance(firsts[result], offset) != constant_sum(part * bytes)))
            return std::nullopt;
        results.stores.resize(firsts.size());
        results.stores[result].push_back(store);
    }

    const std::optional<std::vector<std::size_t>> radices = radices_of(firsts, words);
    if (!radices || radices->empty()) return std::nullopt;
    results.radices = *radices;
    const std::optional<std::vector<Polynomial>> steps = results.steps_of(firsts, words);
    const auto keeps_apart = [width](const Polynomial& step) {
        return std::ranges::all_of(step, [width](const auto& each) { return each.second % width == 0; });
    };
    if (!steps || !std::ranges::all_of(*steps, keeps_apart)) return std::nullopt;
    if (*steps == std::vector{constant_sum(width)} && firsts.size() * width <= texel_bytes)
        return std::nullopt;
    return results;
}

}  // namespace fragpu::compiler::clc::staged
