// Calls of the built-in functions whose results are exact.
#include <algorithm>
#include <cmath>

#include "conformance/generated/arithmetic.hpp"
#include "conformance/generated/author.hpp"

namespace fragpu::generated {
namespace {

using Apply = Cell (*)(const Value& operands);

/// A function of each component. The texts have a letter for each type: b, i, u, f and d, or T for the
/// result's. An S is a T that can be a scalar beside vectors.
struct Builtin {
    std::string_view name;
    std::string_view results;
    std::string_view parameters;
    Apply apply;
};

template <Cell (*Function)(Cell)>
Cell of_one(const Value& x) {
    return Function(x[0]);
}

template <Cell (*Function)(Cell, Cell)>
Cell of_two(const Value& x) {
    return Function(x[0], x[1]);
}

template <Cell (*Function)(Cell, Cell)>
Cell ignoring_nan(const Value& x) {
    return std::isnan(x[0].number) ? x[1] : std::isnan(x[1].number) ? x[0] : Function(x[0], x[1]);
}

template <class Test>
Cell related(const Value& x) {
    return truth(Test()(x[0].number, x[1].number));
}

constexpr std::array<Builtin, 27> builtins = {{
    {"min", "iufd", "TS", of_two<minimum>},
    {"max", "iufd", "TS", of_two<maximum>},
    {"fmin", "fd", "TT", ignoring_nan<minimum>},
    {"fmax", "fd", "TT", ignoring_nan<maximum>},
    {"abs", "iufd", "T", of_one<absolute>},
    {"sign", "if", "T", of_one<sign_of>},
    {"floor", "fd", "T", [](const Value& x) { return rounded(x[0].scalar, std::floor(x[0].number)); }},
    {"ceil", "fd", "T", [](const Value& x) { return rounded(x[0].scalar, std::ceil(x[0].number)); }},
    {"trunc", "fd", "T", [](const Value& x) { return rounded(x[0].scalar, std::trunc(x[0].number)); }},
    {"round", "fd", "T", [](const Value& x) { return rounded(x[0].scalar, std::round(x[0].number)); }},
    {"roundEven", "f", "T", [](const Value& x) { return rounded(x[0].scalar, std::nearbyint(x[0].number)); }},
    {"mod", "f", "TS", of_two<floored_remainder>},
    {"fmod", "f", "TT", of_two<truncated_remainder>},
    {"fma", "f", "TTT", [](const Value& x) { return add(multiply(x[0], x[1]), x[2]); }},
    {"idiv", "i", "TS", of_two<divide>},
    {"irem", "i", "TS", of_two<truncated_remainder>},
    {"imod", "i", "TS", of_two<floored_remainder>},
    {"mix", "biuf", "TTb", [](const Value& x) { return x[x[2].number != 0 ? 1 : 0]; }},
    {"isnan", "b", "f", [](const Value& x) { return truth(std::isnan(x[0].number)); }},
    {"isinf", "b", "f", [](const Value& x) { return truth(std::isinf(x[0].number)); }},
    {"bitCount", "i", "u", of_one<count_bits>},
    {"findLSB", "i", "i", of_one<lowest_bit>},
    {"findMSB", "i", "i", of_one<highest_bit>},
    {"findMSB", "i", "u", of_one<highest_bit>},
    {"bitfieldReverse", "iu", "T", of_one<reverse_bits>},
    {"floatBitsToInt", "i", "f", [](const Value& x) { return reinterpret(x[0], Scalar::int32); }},
    {"floatBitsToUint", "u", "f", [](const Value& x) { return reinterpret(x[0], Scalar::uint32); }},
}};

constexpr std::string_view scalar_letters = "biufd";

std::optional<Term> of_components(Author& author, const Type& type, int depth) {
    if (!type.is_scalar_or_vector()) return std::nullopt;
    const Builtin builtin = author.random.pick(builtins);
    const char wanted = scalar_letters[static_cast<std::size_t>(type.scalar)];
    if (std::ranges::count(builtin.results, wanted) == 0) return std::nullopt;
    Terms arguments;
    for (const char letter : builtin.parameters) {
        const Scalar scalar = letter < 'a' ? type.scalar : static_cast<Scalar>(scalar_letters.find(letter));
        const std::size_t size = letter == 'S' && author.random.one_in(2) ? 1 : type.size();
        arguments.push_back(random_term(author, type_of(scalar, size), depth));
    }
    return function_of(type, builtin.name, arguments, for_components(builtin.apply));
}

/// Its upper bound is never below its lower.
std::optional<Term> clamping(Author& author, const Type& type, int depth) {
    if (!type.is_scalar_or_vector() || type.scalar == Scalar::boolean) return std::nullopt;
    const int least = author.random.between(type.scalar == Scalar::uint32 ? 0 : -3, 2);
    const Term low = literal(type.scalar, least);
    const Term high = author.random.one_in(2)
                          ? literal(type.scalar, least + author.random.between(0, 5))
                          : function_of(low.type, "max", {random_term(author, low.type, 0), low},
                                        for_components(of_two<maximum>));
    return function_of(type, "clamp", {random_term(author, type, depth), low, high},
                       for_components([](const Value& x) { return minimum(maximum(x[0], x[1]), x[2]); }));
}

std::optional<Term> bit_field(Author& author, const Type& type, int depth) {
    if (!type.is_scalar_or_vector() || !is_integer(type.scalar)) return std::nullopt;
    const Term base = random_term(author, type, depth);
    const int width = author.random.pick({0, 1, 8, 17, 32});
    const Terms field =
        author.random.one_in(2)
            ? Terms{random_masked(author, 15, 0), random_masked(author, 15, 0)}
            : Terms{literal(Scalar::int32, author.random.between(0, std::min(32 - width, 31))),
                    literal(Scalar::int32, width)};
    if (author.random.one_in(2)) {
        return function_of(type, "bitfieldExtract", {base, field[0], field[1]},
                           for_components([](const Value& x) { return extract_bits(x[0], x[1], x[2]); }));
    }
    return function_of(type, "bitfieldInsert", {base, random_term(author, type, 0), field[0], field[1]},
                       for_components([](const Value& x) { return insert_bits(x[0], x[1], x[2], x[3]); }));
}

/// A bit of the exponent is set, so that it is no denormal.
std::optional<Term> float_from_bits(Author& author, const Type& type, int depth) {
    if (!type.is_scalar_or_vector() || type.scalar != Scalar::float32) return std::nullopt;
    const Term bits = random_term(author, type_of(Scalar::int32, type.size()), depth);
    return function_of(type, "intBitsToFloat", {binary(bits, "|", literal(Scalar::int32, 0x40000000))},
                       for_components([](const Value& x) { return reinterpret(x[0], Scalar::float32); }));
}

std::optional<Term> vector_relation(Author& author, const Type& type, int depth) {
    if (type.kind != Kind::vector || type.scalar != Scalar::boolean) return std::nullopt;
    if (author.random.one_in(5)) {
        return function_of(type, "not", {random_term(author, type, depth)},
                           for_components([](const Value& x) { return truth(x[0].number == 0); }));
    }
    const auto [name, apply] = author.random.pick<std::pair<std::string_view, Apply>>(
        {{"lessThan", related<std::less<>>},
         {"lessThanEqual", related<std::less_equal<>>},
         {"greaterThan", related<std::greater<>>},
         {"greaterThanEqual", related<std::greater_equal<>>},
         {"equal", related<std::equal_to<>>},
         {"notEqual", related<std::not_equal_to<>>}});
    const Type sides = type_of(author.some_number(), type.size());
    return function_of(type, name, {random_term(author, sides, depth), random_term(author, sides, depth)},
                       for_components(apply));
}

std::optional<Term> any_or_all(Author& author, const Type& type, int depth) {
    if (type != type_of(Scalar::boolean)) return std::nullopt;
    const bool is_any = author.random.one_in(2);
    const Type truths = type_of(Scalar::boolean, 2 + author.random.below(2));
    return function_of(type, is_any ? "any" : "all", {random_term(author, truths, std::max(depth, 1))},
                       [is_any](const Values& x) {
                           const auto is_true = [](Cell cell) { return cell.number != 0; };
                           return Value{truth(is_any ? std::ranges::any_of(x[0], is_true)
                                                     : std::ranges::all_of(x[0], is_true))};
                       });
}

std::optional<Term> dot_of_vectors(Author& author, const Type& type, int depth) {
    if (type != type_of(Scalar::float32)) return std::nullopt;
    const Type sides = type_of(type.scalar, 2 + author.random.below(2));
    return function_of(type, "dot", {random_term(author, sides, depth - 1), random_term(author, sides, 0)},
                       [](const Values& x) { return Value{dot_product(x[0], x[1])}; });
}

std::optional<Term> of_matrices(Author& author, const Type& type, int depth) {
    if (type.kind != Kind::matrix) return std::nullopt;
    const std::size_t columns = type.parts.size();
    const std::size_t rows = type.parts[0].size();
    const auto for_cells = [=](auto cell_at) -> Meaning {
        return [=](const Values& x) {
            Value cells;
            for (std::size_t at = 0; at < columns * rows; ++at)
                cells.push_back(cell_at(x, at / rows, at % rows));
            return cells;
        };
    };
    switch (author.random.below(3)) {
        case 0:
            return function_of(type, "transpose", {random_term(author, matrix_of(rows, columns), depth)},
                               for_cells([=](const Values& x, std::size_t column, std::size_t row) {
                                   return x[0][row * columns + column];
                               }));
        case 1:
            return function_of(type, "outerProduct",
                               {random_term(author, type.parts[0], depth),
                                random_term(author, type_of(type.scalar, columns), 0)},
                               for_cells([](const Values& x, std::size_t column, std::size_t row) {
                                   return multiply(x[0][row], x[1][column]);
                               }));
        default:
            return function_of(type, "matrixCompMult",
                               {random_term(author, type, depth), random_term(author, type, 0)},
                               for_components(of_two<multiply>));
    }
}

/// A function of two integers that gives two words: the high one through an `out` parameter, and the low one
/// as its result or through another.
Function wide_function(const std::string& name, Scalar scalar, bool has_result,
                       std::array<std::int64_t, 2> (*words)(std::int64_t, std::int64_t)) {
    const Type type = type_of(scalar);
    const Variable a{type, "a"};
    const Variable b{type, "b"};
    const Variable high{type, "high"};
    const Variable low{type, name};
    Function function{has_result ? low : Variable{Type(), name},
                      {{Passing::in, a}, {Passing::in, b}, {Passing::out, high}}};
    if (!has_result) function.parameters.push_back({Passing::out, low});
    function.body.run = [=] {
        const auto [upper, lower] = words(whole_of(a.value->front()), whole_of(b.value->front()));
        *high.value = {wrapped(scalar, upper)};
        *low.value = {wrapped(scalar, lower)};
        return Flow::returned;
    };
    return function;
}

std::array<std::int64_t, 2> words_of_sum(std::int64_t a, std::int64_t b) { return {(a + b) >> 32, a + b}; }

std::array<std::int64_t, 2> words_of_difference(std::int64_t a, std::int64_t b) {
    return {a < b ? 1 : 0, a - b};
}

std::array<std::int64_t, 2> words_of_product(std::int64_t a, std::int64_t b) {
    const auto product =
        static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b));
    return {product >> 32, product};
}

}  // namespace

std::optional<Term> random_builtin(Author& author, const Type& type, int depth) {
    constexpr std::array<Rule<Term, const Type&, int>, 8> rules = {{
        {50, of_components},
        {3, clamping},
        {2, bit_field},
        {1, float_from_bits},
        {20, vector_relation},
        {5, any_or_all},
        {1, dot_of_vectors},
        {20, of_matrices},
    }};
    if (type.is_aggregate()) return std::nullopt;
    return by_some_rule(rules, author, type, depth);
}

std::optional<Term> random_wide_arithmetic(Author& author, int depth) {
    const Function function = author.random.pick({
        wide_function("uaddCarry", Scalar::uint32, true, words_of_sum),
        wide_function("usubBorrow", Scalar::uint32, true, words_of_difference),
        wide_function("umulExtended", Scalar::uint32, false, words_of_product),
        wide_function("imulExtended", Scalar::int32, false, words_of_product),
    });
    return random_call(author, function, depth);
}

}  // namespace fragpu::generated
