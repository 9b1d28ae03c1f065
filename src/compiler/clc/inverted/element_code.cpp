#include "compiler/clc/inverted/element_code.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <span>
#include <unordered_map>

#include "compiler/clc/inverted/declined.hpp"
#include "compiler/clc/inverted/item_writer.hpp"
#include "compiler/passes/passes.hpp"
#include "compiler/passes/texels.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

class ElementWriter {
public:
    ElementWriter(Inversion& inversion, std::size_t place)
        : inversion_(inversion), sweep_(inversion.sweeps[place]), earlier_(inversion.sweeps.data(), place) {}

    ElementCode run() {
        ElementCode code;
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
        const std::int64_t size =
            input.is_array() ? inversion_.setting.arrays[input.place].size : input.number;
        return input.kind == Input::Kind::argument ||
               std::abs(static_cast<double>(size)) > most_that_is_small;
    }

    ir::Values write() {
        // The arguments come first, so that a number that equals one is that one.
        for (const ir::Value argument : inversion_.outline.arguments) {
            if (!is_id(static_cast<std::size_t>(argument->number))) inputs_.argument(*argument);
        }
        std::vector<ir::Values> pieces(sweep_.clusters.size());
        for (std::int64_t unit = 0; unit < sweep_.units_in_element(); ++unit) {
            ItemWriter item(builder_, {inversion_, sweep_, inputs_, loops_}, index(), unit);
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

    ir::Value index() {
        return builder_.add({.op = ir::Op::index, .type = ir::Type::i32, .range = {0, INT32_MAX}});
    }

    /// A unit's bytes are taken a channel at a time, unless it is smaller than one.
    std::int64_t piece_bytes(const Cluster& cluster) const {
        return std::min(sweep_.unit_bytes, channel_bytes(format_of(cluster)));
    }

    ir::Value old_bytes(const Cluster& cluster, std::int64_t first, std::int64_t count) {
        const bool is_changed =
            std::ranges::any_of(earlier_, [&](const Sweep& each) { return each.writes(cluster.array); });
        const std::int64_t skipped =
            is_changed ? 0 : inversion_.windows[cluster.array].first / sweep_.element_bytes;
        const ir::Value place =
            skipped == 0 ? index() : builder_.op(ir::Op::add, {index(), inputs_.number(skipped)});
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
    if (needs_more || !length || !length->parameter) return;
    const std::int32_t columns = code.inputs[*length->parameter].number;
    if (columns <= 0 || code.shape.size() % static_cast<std::size_t>(columns) != 0) return;
    code.function = drop_dead_code(split_index(code.function, parameters, *length));
    code.shape = {code.shape.size() / static_cast<std::size_t>(columns), static_cast<std::size_t>(columns)};
}

/// Counts the turns of the loops that are left in an element's code.
class TurnCounter {
public:
    TurnCounter(const Trace& trace, const LoopSources& sources) : trace_(trace), sources_(sources) {}

    /// In all, of the loops that are `wanted` and of those inside them. `unknown` stands for those of a loop
    /// that the trace could not count.
    double count(const ir::Block& block, double unknown,
                 const std::function<bool(ir::Value)>& wanted = {}) const {
        constexpr double of_a_library_loop = 2200;  // Its longest goes through the exponents of doubles.
        double turns = 0;
        for (const ir::Value each : block) {
            if (each->op == ir::Op::apply && !wanted)
                turns += of_a_library_loop * static_cast<double>(each->function->loops);
            if (each->op != ir::Op::loop) {
                for (const ir::Block& side : each->blocks) turns += count(side, unknown, wanted);
            } else if (const ir::Value source = sources_.at(each->variable.get());
                       !wanted || wanted(source)) {
                const std::optional<std::int64_t> own = trace_.loops.at(source).most_turns;
                turns +=
                    (own ? static_cast<double>(*own) + 1 : unknown) * (1 + count(each->blocks[0], unknown));
            }
        }
        return turns;
    }

private:
    const Trace& trace_;
    const LoopSources& sources_;
};

/// Each turn of a loop that stores runs all the loops before it again.
void require_little_repeated(const Inversion& inversion, const Sweep& sweep, const TurnCounter& counter,
                             const ir::Block& code) {
    constexpr double most_repeated = 1024;  // The general plan takes about as long.
    constexpr double usual_turns = 64;
    for (const ir::Value lone : sweep.lattice().loops) {
        const auto holds = [](ir::Value outer, ir::Value inner) {
            bool found = false;
            walk(outer->blocks[0], [&](const ir::Instruction& each) { found = found || &each == inner; });
            return found;
        };
        const auto is_repeated = [&](ir::Value loop) { return !holds(lone, loop) && !holds(loop, lone); };
        const auto repeats = static_cast<double>(inversion.trace.loops.at(lone).most_turns.value_or(0));
        if (std::min(repeats, counter.count(code, usual_turns, is_repeated)) > most_repeated)
            throw Declined{"each turn of a loop that stores would repeat a long loop", lone->offset};
    }
}

}  // namespace

ElementCode element_code(Inversion& inversion, std::size_t place) {
    ElementWriter writer(inversion, place);
    ElementCode code = writer.run();
    take_rows(code);
    const TurnCounter counter(inversion.trace, writer.loops());
    require_little_repeated(inversion, inversion.sweeps[place], counter, code.function.body);
    if (const double turns = counter.count(code.function.body, HUGE_VAL); std::isfinite(turns))
        code.most_turns = static_cast<std::int64_t>(std::min(turns, 0x1p62));
    return code;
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
    for (const Input& input : inputs) add(input.is_array(), input.element);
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
