#include "compiler/clc/inverted/element_code.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "compiler/clc/inverted/fuel.hpp"
#include "compiler/clc/inverted/item_writer.hpp"
#include "compiler/clc/inverted/turns.hpp"
#include "compiler/passes/passes.hpp"
#include "compiler/passes/texels.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

class ElementWriter {
public:
    ElementWriter(Inversion& inversion, std::size_t place, Reporting reporting, bool is_interior)
        : inversion_(inversion),
          sweep_(inversion.sweeps[place]),
          earlier_(inversion.sweeps.data(), place),
          reporting_(reporting),
          is_interior_(is_interior) {}

    ElementCode run() {
        ElementCode code{.reporting = reporting_};
        for (const Cluster* cluster : sweep_.clusters) code.results.push_back(type_of(*cluster));
        code.function =
            drop_dead_code(remove_jumps(builder_.function("gpu", {}, [this] { return write(); })));
        code.inputs = inputs_.all();
        code.shape = static_cast<std::size_t>(sweep_.elements);
        for (const Input& input : code.inputs) code.is_large.push_back(is_large(input));
        code.is_large.push_back(static_cast<double>(sweep_.elements) > most_that_is_small);
        return code;
    }

    const LoopSources& loops() const { return loops_; }

private:
    TexelFormat format_of(const Cluster& cluster) const {
        return inversion_.setting.arrays[cluster.array].format;
    }
    ElementType type_of(const Cluster& cluster) const {
        return element_type(format_of(cluster), sweep_.element_bytes);
    }

    bool is_large(const Input& input) const {
        constexpr auto most = static_cast<std::int64_t>(most_that_is_small);
        if (input.is_array()) return inversion_.setting.arrays[input.place].size > most;
        return input.kind == Input::Kind::argument ||
               !is_within(inversion_.trace.unknowns.bounds(input.drift + input.number, anywhere),
                          {-most, most});
    }

    ir::Values write() {
        // The arguments come first, so that a number that equals one is that one.
        for (const ir::Value argument : inversion_.outline.arguments) {
            if (!is_id(static_cast<std::size_t>(argument->number))) inputs_.argument(*argument);
        }
        std::vector<ir::Values> pieces(sweep_.clusters.size());
        for (std::int64_t unit = 0; unit < sweep_.units_in_element(); ++unit) {
            ItemWriter item(builder_, {inversion_, sweep_, inputs_, loops_, reporting_, is_interior_},
                            index(), unit);
            for (std::size_t at = 0; at < pieces.size(); ++at) {
                const Cluster& cluster = *sweep_.clusters[at];
                const std::int64_t size = piece_bytes(cluster);
                for (std::int64_t first = 0; first < sweep_.unit_bytes; first += size) {
                    const auto old = [&] {
                        return old_bytes(cluster, unit * sweep_.unit_bytes + first, size);
                    };
                    pieces[at].push_back(item.result(cluster, first, size, old));
                }
            }
        }
        ir::Values results;
        for (std::size_t at = 0; at < pieces.size(); ++at)
            add_scalars(results, *sweep_.clusters[at], pieces[at]);
        return results;
    }

    /// Of the element in its window, or for a column, in its array.
    ir::Value index() {
        const ir::Value own =
            builder_.add({.op = ir::Op::index, .type = ir::Type::i32, .range = {0, INT32_MAX}});
        if (!sweep_.is_column) return own;
        const auto op = [this](ir::Op which, ir::Value a, std::int64_t b) {
            return builder_.op(which, {a, builder_.integer(b)});
        };
        const Window& column = inversion_.windows[sweep_.clusters[0]->array];
        const std::int64_t lanes = widest_texel / sweep_.element_bytes;
        const ir::Value row =
            op(ir::Op::shift_right, own, std::countr_zero(static_cast<std::uint64_t>(lanes)));
        const ir::Value byte =
            builder_.op(ir::Op::add, {builder_.op(ir::Op::multiply, {row, inputs_.number(column.pitch)}),
                                      inputs_.number(column.first)});
        const ir::Value texel =
            op(ir::Op::shift_right, byte, std::countr_zero(static_cast<std::uint64_t>(widest_texel)));
        return builder_.op(ir::Op::add,
                           {op(ir::Op::multiply, texel, lanes), op(ir::Op::bit_and, own, lanes - 1)});
    }

    /// A unit's bytes are taken a channel at a time, unless it is smaller than one.
    std::int64_t piece_bytes(const Cluster& cluster) const {
        return std::min(sweep_.unit_bytes, channel_bytes(format_of(cluster)));
    }

    ir::Value old_bytes(const Cluster& cluster, std::int64_t first, std::int64_t count) {
        const bool is_changed =
            std::ranges::any_of(earlier_, [&](const Sweep& each) { return each.writes(cluster.array); });
        const Form skipped = is_changed || sweep_.is_column
                                 ? Form()
                                 : inversion_.windows[cluster.array].first / sweep_.element_bytes;
        const ir::Value place =
            skipped.is(0) ? index() : builder_.op(ir::Op::add, {index(), inputs_.number(skipped)});
        const std::int64_t size = channel_bytes(format_of(cluster));
        const Input array{is_changed ? Input::Kind::window : Input::Kind::array, cluster.array, 0,
                          type_of(cluster)};
        return bytes_of(builder_, inputs_.channel(array, place, static_cast<std::size_t>(first / size)),
                        first % size, count);
    }

    void add_scalars(ir::Values& results, const Cluster& cluster, ir::Values channels) {
        if (piece_bytes(cluster) < channel_bytes(format_of(cluster)))
            channels = {word_of(builder_, channels, piece_bytes(cluster))};
        const ir::Type type = channel_type(type_of(cluster));
        for (std::size_t at = 0; at < channels.size(); ++at) {
            if (type_of(cluster) != ElementType::complex128) {
                results.push_back(is_real(type) ? builder_.bitcast(type, channels[at])
                                                : builder_.convert(type, channels[at]));
            } else if (at % 2 == 1) {
                results.push_back(builder_.op(ir::Op::of_words, {channels[at - 1], channels[at]}));
            }
        }
    }

    Inversion& inversion_;
    const Sweep& sweep_;
    std::span<const Sweep> earlier_;
    Reporting reporting_;
    bool is_interior_;
    ir::Builder builder_;
    Inputs inputs_{builder_, inversion_};
    LoopSources loops_;
};

std::vector<Parameter> parameters_for(const std::vector<Input>& inputs) {
    std::vector<Parameter> parameters;
    for (const Input& input : inputs) {
        Parameter& parameter = parameters.emplace_back();
        parameter.name = concat(input.is_array() ? "array" : "number", parameters.size() - 1);
        parameter.type = to_string(input.element);
        parameter.value_type = value_type_of(input.element);
        if (input.is_restless()) {
            parameter.type = "ivec2";
            parameter.value_type = compiler::numbers(Scalar::int32, 2);
        }
        if (!input.is_array()) continue;
        parameter.element = input.element;
        parameter.extents = {""};
    }
    return parameters;
}

/// Code that needs only the row and the column of its element gets those as its indices, and divides less.
void take_rows(ElementCode& code) {
    const auto is_index = [](ir::Value value) {
        return (value->op == ir::Op::convert ? value->operands[0] : value)->op == ir::Op::index;
    };
    const std::vector<Parameter> parameters = parameters_for(code.inputs);
    std::optional<RowLength> length;
    bool needs_more = std::ranges::any_of(code.function.results, is_index);
    walk(code.function.body, [&](const ir::Instruction& each) {
        if (is_index(&each) && is_integer(each.type)) return;
        const std::optional<IndexDivision> division = as_index_division(each, parameters);
        if (division && !length) length = division->length;
        needs_more = needs_more ||
                     (division ? division->length != length : std::ranges::any_of(each.operands, is_index));
    });
    if (needs_more || !length || !length->parameter || !code.inputs[*length->parameter].drift.is(0)) return;
    const std::int32_t columns = code.inputs[*length->parameter].number;
    if (columns <= 0 || code.shape.size() % static_cast<std::size_t>(columns) != 0) return;
    code.function = drop_dead_code(split_index(code.function, parameters, *length));
    code.shape = {code.shape.size() / static_cast<std::size_t>(columns), static_cast<std::size_t>(columns)};
}

/// A GPU should spend it within a watchdog's seconds, even if every element does. On a processor the general
/// plan is about as quick at loops of that length, and can be cancelled.
std::uint32_t fuel_for(const Sweep& sweep, const Target& target) {
    constexpr std::int64_t few_elements = 1 << 16;
    if (target.software) return 50'000;
    return sweep.elements <= few_elements ? 1U << 20U : 1U << 16U;
}

/// Without its results, all that is left of the code is what its checks need.
std::vector<std::size_t> inputs_behind_checks(const ElementCode& code) {
    ir::Function checks = code.function;
    checks.results.clear();
    std::unordered_set<std::uint64_t> used;
    walk(drop_dead_code(checks).body, [&](const ir::Instruction& each) {
        for (const ir::Value operand : each.operands) {
            if (operand->op == ir::Op::array) used.insert(operand->number);
            if (operand->op == ir::Op::uniform) used.insert(operand->number / 16);
        }
    });
    std::vector<std::size_t> places;
    for (std::size_t at = 0; at < code.inputs.size(); ++at) {
        if (used.contains(at)) places.push_back(at);
    }
    return places;
}

ElementCode written(Inversion& inversion, std::size_t place, const Target& target, Reporting reporting,
                    bool is_interior) {
    ElementWriter writer(inversion, place, reporting, is_interior);
    ElementCode code = writer.run();
    const Turns turns(inversion.trace, writer.loops());
    const std::unordered_set<const ir::Variable*> long_loops = turns.long_loops_in(code.function.body);
    if (!long_loops.empty() && reporting != Reporting::alarm)
        return written(inversion, place, target, Reporting::alarm, is_interior);
    turns.require_little_repeated(inversion.sweeps[place], code.function.body);
    code.most_turns = turns.most_in(code.function.body);
    take_rows(code);
    if (!long_loops.empty())
        code.function = with_fuel(code.function, long_loops, fuel_for(inversion.sweeps[place], target));
    if (reporting == Reporting::alarm) code.behind_alarm = inputs_behind_checks(code);
    return code;
}

}  // namespace

ElementCode element_code(Inversion& inversion, std::size_t place, const Target& target, Reporting wanted,
                         bool is_interior) {
    return written(inversion, place, target, inversion.trace.may_fail() ? wanted : Reporting::sites,
                   is_interior);
}

std::shared_ptr<const Module> ElementCode::module(Library& library, Math math, bool says_precise) const {
    struct Owned {
        Kernel kernel;
        Module module;

        Owned(Library& built_in, Math accuracy)
            : kernel{{.math = accuracy}, {}, Source("kernel", "", Errc::compile_failed, 0)},
              module(kernel, built_in) {}
    };
    const auto owned = std::make_shared<Owned>(library, math);
    owned->kernel.parameters = parameters_for(inputs);
    for (const ElementType type : results)
        owned->module.results.push_back({{"", "", type}, value_type_of(type)});
    owned->module.indices = shape.rank();
    owned->module.element = function;
    owned->module.says_precise = says_precise;
    return {owned, &owned->module};
}

std::vector<std::uint64_t> ElementCode::key() const {
    std::vector<std::uint64_t> key(is_large.begin(), is_large.end());
    std::unordered_map<const void*, std::size_t> numbers;
    const auto number_of = [&](const void* thing) {
        return numbers.try_emplace(thing, numbers.size()).first->second;
    };
    const auto add = [&](auto... words) { (key.push_back(static_cast<std::uint64_t>(words)), ...); };
    const auto add_values = [&](const ir::Values& values) {
        add(values.size());
        for (const ir::Value each : values)
            add(each->op, each->type, is_input(each->op) ? each->number : number_of(each));
    };
    for (const Input& input : inputs) add(input.is_array(), input.is_restless(), input.element);
    for (const ElementType type : results) add(type);
    add(shape.rank());
    walk(function.body, [&](const ir::Instruction& each) {
        const ir::Variable* row = each.variable && each.variable->length > 0 ? each.variable.get() : nullptr;
        add(number_of(&each), each.op, each.type, each.number, each.range.least, each.range.most,
            each.zero_bits, number_of(each.variable.get()), std::bit_cast<std::uintptr_t>(row),
            std::bit_cast<std::uintptr_t>(each.function));
        key.insert(key.end(), each.name.begin(), each.name.end());
        add_values(each.operands);
        for (const ir::Block& block : each.blocks) add(block.size());
    });
    add_values(function.results);
    return key;
}

}  // namespace fragpu::compiler::clc::inverted
