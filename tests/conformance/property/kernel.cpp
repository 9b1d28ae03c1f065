#include "conformance/property/kernel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/text.hpp"

namespace fragpu::property {
namespace {

using enum ElementType;
using Bits = std::uint32_t;

/// `pattern` with each $ replaced by an operand's text, and `meaning` applied to their values.
template <class Meaning, class... Types>
auto combine(std::string_view pattern, Meaning meaning, const Term<Types>&... operands) {
    const std::array<std::string, sizeof...(Types)> texts{operands.text...};
    std::string text;
    std::size_t used = 0;
    for (const char c : pattern) text += c == '$' ? texts.at(used++) : std::string(1, c);
    return Term<decltype(meaning(Types()...))>{
        text, [meaning, ... values = operands.value](State& state) { return meaning(values(state)...); }};
}

template <class T>
Term<T> literal(T value, std::string_view suffix = "") {
    return {concat(value, suffix), [value](State&) { return value; }};
}

/// A component of the element that a kernel reads at `indices`.
double read(const ArrayParameter& parameter, const HostArray& array, const std::vector<int>& indices,
            std::size_t component) {
    std::size_t flat = 0;
    for (std::size_t axis = 0; axis < indices.size(); ++axis) {
        const std::size_t size = parameter.rank == 1 ? array.shape.size() : array.shape[axis];
        const auto extent = static_cast<std::int64_t>(size);
        std::int64_t index = indices[axis];
        if (index < 0 || index >= extent) {
            if (parameter.edge.empty()) return 0;
            index = parameter.edge == "wrap" ? (index % extent + extent) % extent
                    : index < 0              ? 0
                                             : extent - 1;
        }
        flat = flat * size + static_cast<std::size_t>(index);
    }
    return array.numbers[flat * components_of(array.type) + component];
}

/// No call has two arguments that draw random numbers, as compilers evaluate arguments in different orders
/// and a seed must give one kernel. `depth` is how many operators may still nest.
class Generator {
public:
    Generator(Random& random, bool doubles) : random_(random), doubles_(doubles) {}

    RandomKernel kernel() {
        kernel_.rank = 1 + random_.below(4);
        kernel_.has_global = random_.one_in(4);
        while (kernel_.arrays.size() < array_count) {
            const ElementType type = random_type(random_, doubles_);
            const std::size_t rank = random_.one_in(3) ? 1 + random_.below(4) : kernel_.rank;
            kernel_.arrays.push_back({type, rank, random_.pick({"", "wrap", "clamp"})});
        }
        for (std::size_t array = 0; array < array_count; ++array) add(stir(element_bits(array, 1)));
        for (int count = random_.between(0, 3); count > 0; --count) add(statement());
        const std::size_t results = random_.one_in(2) ? 1 : 1 + random_.below(max_results);
        while (kernel_.results.size() < results) kernel_.results.push_back(result());
        return kernel_;
    }

private:
    void add(Term<void> statement) { kernel_.statements.push_back(std::move(statement)); }

    /// Makes `acc` depend on every bit of a value.
    static Term<void> stir(const Term<Bits>& term) {
        return {concat("acc = (acc ^ (acc >> 15)) * 2654435761u + ", term.text, ';'),
                [term](State& s) { s.acc = (s.acc ^ (s.acc >> 15)) * 2654435761U + term.value(s); }};
    }

    Term<void> statement() {
        if (kernel_.has_global && !random_.one_in(3)) {
            const Term<Bits> step = bits(1);
            return {concat("acc ^= bump(", step.text, ");"),
                    [step](State& s) { s.acc ^= s.tally = s.tally * 3 + step.value(s); }};
        }
        if (random_.one_in(3)) return loop();
        if (random_.one_in(2)) return stir(bits(2));
        const Term<bool> when = condition(1);  // Near reads must notice that an index has changed.
        const std::size_t axis = random_.below(kernel_.rank);
        return {concat("if (", when.text, ") i", axis, " += 2;"),
                [=](State& s) { s.index[axis] += when.value(s) ? 2 : 0; }};
    }

    Term<void> loop() {
        const Term<int> count = random_.one_in(2)
                                    ? Term<int>{"taps", [](State& s) { return s.inputs.taps; }}
                                    : Term<int>{"(i0 & 3)", [](State& s) { return s.index[0] & 3; }};
        in_loop_ = true;
        const Term<void> body = stir(bits(2));
        const Term<bool> stop = condition(0);
        in_loop_ = false;
        return {concat("for (int j = 0; j < ", count.text, "; ++j) { ", body.text, " if (", stop.text,
                       ") break; }"),
                [=](State& s) {
                    for (s.j = 0; s.j < count.value(s); ++s.j) {
                        body.value(s);
                        if (stop.value(s)) break;
                    }
                }};
    }

    KernelResult result() {
        const ElementType type = random_type(random_, doubles_);
        const auto as_numbers = [](auto... values) { return Numbers{static_cast<double>(values)...}; };
        const Term<Bits> acc{"acc", [](State& s) { return s.acc; }};
        const Term<Bits> whole = combine("($ + $)", std::plus(), acc, bits(1));
        const Term<double> mixed = combine("($ + $)", std::plus(), quarters(acc), real(2));
        switch (type) {
            case float32: return {type, "float", combine("$", as_numbers, mixed)};
            case vec2: return {type, "vec2", combine("vec2($, $)", as_numbers, real(1), mixed)};
            case vec4:
                return {type, "vec4",
                        combine(
                            "vec4($, $, 1.5f, $)",
                            [](double x, double y, double w) {
                                return Numbers{x, y, 1.5, w};
                            },
                            mixed, quarters(whole), real(1))};
            case int32:
                return {type, "int",
                        combine(
                            "int($)", [](Bits x) { return Numbers{1.0 * static_cast<int>(x)}; }, whole)};
            case uint32: return {type, "uint", combine("$", as_numbers, whole)};
            case uint8:
                if (random_.one_in(2))
                    return {type, "bool",
                            combine(
                                "($ > 0.0f)", [](double x) { return Numbers{x > 0 ? 1.0 : 0.0}; }, mixed)};
                return {type, "uint",
                        combine(
                            "$", [](Bits x) { return Numbers{1.0 * (x & 255)}; }, whole)};
            case rgba8:
                return {type, "vec4",
                        combine(
                            "vec4(float($ & 255u) / 255.0f, float($ >> 24) / 255.0f, -1.0f, 2.0f)",
                            [](Bits r, Bits g) {
                                return Numbers{1.0 * (r & 255), 1.0 * (g >> 24), 0, 255};
                            },
                            whole, acc)};
            default: return {type, "double", wide(quarters(whole))};
        }
    }

    /// Adds an element of each array of doubles, which keeps all its bits.
    Term<Numbers> wide(const Term<double>& start) {
        Term<double> sum = combine(
            "double($)", [](double x) { return x; }, start);
        for (std::size_t array = 0; array < array_count; ++array) {
            if (kernel_.arrays[array].type == float64)
                sum = combine("$ + $", std::plus(), sum, element(array, 0));
        }
        return combine(
            "$", [](double x) { return Numbers{x}; }, sum);
    }

    Term<int> index(std::size_t axis, bool near, int depth) {
        if (axis >= kernel_.rank || (!near && random_.one_in(3))) axis = random_.below(kernel_.rank);
        Term<int> own{concat('i', axis), [axis](State& s) { return s.index[axis]; }};
        const Term<int> offset = literal(random_.pick({1, 1, 2, 3, 4, 5, 9}));
        switch (random_.below(near ? 5 : depth > 0 ? 9 : 7)) {
            case 0: return combine("$ + $", std::plus(), own, offset);
            case 1: return combine("$ - $", std::minus(), own, offset);
            case 2: return combine("$ + $", std::plus(), offset, own);
            case 3:
            case 4: return own;
            case 5: return combine("$ - $", std::minus(), offset, own);
            case 6:
                if (in_loop_) return {own.text + " + j", [axis](State& s) { return s.index[axis] + s.j; }};
                return {own.text + " + shift", [axis](State& s) { return s.index[axis] + s.inputs.shift; }};
            case 7:
                return combine(
                    "int($ % 23u) - 5", [](Bits x) { return static_cast<int>(x % 23) - 5; }, bits(depth - 1));
            default:
                return combine(
                    "int($)", [](Bits x) { return static_cast<int>(x); }, bits(depth - 1));
        }
    }

    /// One component of an element.
    Term<double> element(std::size_t array, int depth) {
        const ArrayParameter parameter = kernel_.arrays[array];
        const bool near = random_.one_in(2);
        std::vector<std::string> texts;
        std::vector<Term<int>> indices;
        for (std::size_t axis = 0; axis < parameter.rank; ++axis)
            texts.push_back(indices.emplace_back(index(axis, near, depth)).text);
        const std::size_t component = random_.below(components_of(parameter.type));
        const std::string swizzle = components_of(parameter.type) > 1 ? concat('.', "xyzw"[component]) : "";
        return {concat('a', array, '(', join(texts), ')', swizzle), [=](State& s) {
                    std::vector<int> at(indices.size());
                    for (std::size_t axis = 0; axis < at.size(); ++axis) at[axis] = indices[axis].value(s);
                    return read(parameter, s.inputs.arrays[array], at, component);
                }};
    }

    Term<Bits> element_bits(std::size_t array, int depth) {
        const Term<double> value = element(array, depth);
        const auto wrapped = [](double x) { return static_cast<Bits>(static_cast<std::int64_t>(x)); };
        switch (kernel_.arrays[array].type) {
            case int32:
            case uint32:
            case uint8: return combine("uint($)", wrapped, value);
            case rgba8: return combine("uint($ * 255.0f + 0.5f)", wrapped, value);
            default:
                return combine(
                    "uint(int($ * 134217728.0f))", [=](double x) { return wrapped(x * 0x1p27); }, value);
        }
    }

    Term<Bits> simple_bits() {
        const std::size_t array = random_.below(array_count);
        const std::size_t axis = random_.below(kernel_.rank);
        const auto low = [](auto number) { return static_cast<Bits>(number); };
        switch (random_.below(10)) {
            case 0: return literal(random_.bits(), "u");
            case 1: return {"salt", [](State& s) { return s.inputs.salt; }};
            case 2: return {"uint(taps)", [=](State& s) { return low(s.inputs.taps); }};
            case 3: return {concat("uint(i", axis, ')'), [=](State& s) { return low(s.index[axis]); }};
            case 4:
                return {concat("uint(size_of(a", array, "))"),
                        [=](State& s) { return low(s.inputs.arrays[array].shape.size()); }};
            case 5:
                return {concat("uint(extent_of(gpu, ", axis, "))"),
                        [=](State& s) { return low(s.inputs.shape[axis]); }};
            case 6: return {"acc", [](State& s) { return s.acc; }};
            default: return element_bits(array, 0);
        }
    }

    Term<Bits> bits(int depth) {
        if (depth == 0) return simple_bits();
        if (random_.one_in(8)) {
            return combine(
                "uint(int($ * 256.0f))",
                [](double x) { return static_cast<Bits>(static_cast<int>(x * 256)); }, real(depth));
        }
        const Term<Bits> a = bits(depth - 1);
        const Term<Bits> b = bits(depth - 1);
        switch (random_.below(10)) {
            case 0: return combine("($ + $)", std::plus(), a, b);
            case 1: return combine("($ - $)", std::minus(), a, b);
            case 2: return combine("($ * $)", std::multiplies(), a, b);
            case 3:
                return combine(
                    "($ ^ ~$)", [](Bits x, Bits y) { return x ^ ~y; }, a, b);
            case 4:
                return combine(
                    "($ / ($ >> 9 | 1u))", [](Bits x, Bits y) { return x / (y >> 9 | 1); }, a, b);
            case 5:
                return combine(
                    "($ % ($ | 1u))", [](Bits x, Bits y) { return x % (y | 1); }, a, b);
            case 6:
                return combine(
                    "($ << ($ & 31u))", [](Bits x, Bits y) { return x << (y & 31); }, a, b);
            case 7:
                return combine(
                    "uint(int($) >> int($ & 31u))",
                    [](Bits x, Bits y) { return static_cast<Bits>(static_cast<int>(x) >> (y & 31)); }, a, b);
            case 8:
                return combine(
                    "min($, $)", [](Bits x, Bits y) { return std::min(x, y); }, a, b);
            default:
                return combine(
                    "($ ? $ : $)", [](bool c, Bits x, Bits y) { return c ? x : y; }, condition(depth - 1), a,
                    b);
        }
    }

    Term<bool> condition(int depth) {
        if (random_.one_in(3)) return combine("($ < $)", std::less(), real(depth), scale());
        const Term<Bits> a = bits(depth);
        if (random_.one_in(2))
            return combine(
                "(($ & 2u) == 0u)", [](Bits x) { return (x & 2) == 0; }, a);
        return combine(
            "(int($) < int($))", [](Bits x, Bits y) { return static_cast<int>(x) < static_cast<int>(y); }, a,
            bits(depth));
    }

    static Term<double> scale() {
        return {"scale", [](State& s) { return double{s.inputs.scale}; }};
    }

    static Term<double> quarters(const Term<Bits>& source) {
        return combine(
            "(float(int($ >> 3 & 63u) - 32) * 0.25f)", [](Bits x) { return (x >> 3 & 63) * 0.25 - 8; },
            source);
    }

    /// The leaves are quarters up to 8, so at a depth of 2 every value still fits in a float's 24 bits.
    Term<double> real(int depth) {
        if (depth == 0) {
            const std::size_t array = random_.below(array_count);
            const ElementType type = kernel_.arrays[array].type;
            if (type == float32 || type == vec2 || type == vec4) return element(array, 0);
            return random_.one_in(3) ? scale() : quarters(simple_bits());
        }
        const Term<double> a = real(depth - 1);
        const Term<double> b = real(depth - 1);
        switch (random_.below(4)) {
            case 0: return combine("($ + $)", std::plus(), a, b);
            case 1: return combine("($ * $)", std::multiplies(), a, b);
            case 2:
                return combine(
                    "(floor($) - $)", [](double x, double y) { return std::floor(x) - y; }, a, b);
            default:
                return combine(
                    "max($, -$)", [](double x, double y) { return std::max(x, -y); }, a, b);
        }
    }

    Random& random_;
    bool doubles_;
    bool in_loop_ = false;
    RandomKernel kernel_;
};

}  // namespace

std::string RandomKernel::body() const {
    std::string text = "    uint acc = 1u;\n";
    for (const Term<void>& statement : statements) append(text, "    ", statement.text, '\n');
    for (std::size_t at = 0; at < results.size(); ++at)
        append(text, "    r", at, " = ", results[at].term.text, ";\n");
    return text;
}

RandomKernel random_kernel(Random& random, bool doubles) { return Generator(random, doubles).kernel(); }

Inputs random_inputs(Random& random, const RandomKernel& kernel) {
    const auto shape_for = [&](std::size_t rank) {  // A flat index goes with any shape.
        return random_shape(random, rank == 1 && random.one_in(3) ? 1 + random.below(4) : rank);
    };
    Inputs inputs;
    inputs.shape = shape_for(kernel.rank);
    for (std::size_t at = 0; at < array_count; ++at) {
        const ArrayParameter& parameter = kernel.arrays[at];
        const bool can_match = parameter.rank == 1 || parameter.rank == kernel.rank;
        Shape shape = can_match && !random.one_in(4) ? inputs.shape : shape_for(parameter.rank);
        while (shape.size() == 0 && !parameter.edge.empty()) shape = shape_for(parameter.rank);
        inputs.arrays[at] = {parameter.type, shape, random_elements(random, parameter.type, shape.size())};
    }
    inputs.salt = random.bits();
    inputs.shift = random.between(-9, 9);
    inputs.taps = random.between(0, 3);
    inputs.scale = static_cast<float>(random.between(-32, 32)) / 4;
    return inputs;
}

std::vector<Numbers> run_on_host(const RandomKernel& kernel, const Inputs& inputs) {
    std::vector<Numbers> results(kernel.results.size());
    for (std::size_t flat = 0; flat < inputs.shape.size(); ++flat) {
        State state{inputs};
        std::size_t rest = flat;
        for (std::size_t axis = kernel.rank - 1; axis > 0; rest /= inputs.shape[axis--])
            state.index[axis] = static_cast<int>(rest % inputs.shape[axis]);
        state.index[0] = static_cast<int>(rest);
        for (const Term<void>& statement : kernel.statements) statement.value(state);
        for (std::size_t at = 0; at < results.size(); ++at) {
            for (const double number : kernel.results[at].term.value(state)) results[at].push_back(number);
        }
    }
    return results;
}

}  // namespace fragpu::property
