// Short expressions that repeat their operands and comparisons, which is where drivers apply the algebra of
// real numbers. Each is run on every triple of edge values, and compared with the host.
#include <cmath>
#include <functional>
#include <limits>

#include "conformance/sampling.hpp"
#include "conformance/suite.hpp"

namespace fragpu::language {
namespace {

constexpr float infinite = std::numeric_limits<float>::infinity();
constexpr float unordered = std::numeric_limits<float>::quiet_NaN();
constexpr std::array edge_values = {unordered, infinite, -infinite, 0.0F,    -0.0F, 1.0F, -1.0F,
                                    0.5F,      2.5F,     -3.0F,     0x1p24F, 3e38F, 1e-8F};
constexpr std::size_t triples = edge_values.size() * edge_values.size() * edge_values.size();

struct Number {
    float value = 0;
    bool is_open = false;             ///< The language allows more than one value.
    bool is_rounded_product = false;  ///< So a sum that is fused with it may differ.
};

/// With its value for each triple. A condition's values are 0 and 1.
struct Formula {
    std::string text;
    std::vector<Number> values;
};

template <class Operation>
Formula combined(std::string text, const Formula& a, const Formula& b, const Operation& operation) {
    Formula formula{std::move(text), {}};
    for (std::size_t at = 0; at < triples; ++at) {
        Number number = operation(a.values[at], b.values[at]);
        number.is_open = number.is_open || a.values[at].is_open || b.values[at].is_open ||
                         std::fpclassify(number.value) == FP_SUBNORMAL;
        formula.values.push_back(number);
    }
    return formula;
}

template <class Operation>
Formula infix(const Formula& a, std::string_view sign, const Formula& b, const Operation& operation) {
    return combined(concat("(", a.text, " ", sign, " ", b.text, ")"), a, b, operation);
}

template <class Test>
Formula condition(const Formula& a, std::string_view sign, const Formula& b, Test test) {
    return infix(a, sign, b,
                 [&](Number x, Number y) { return Number{test(x.value, y.value) ? 1.0F : 0.0F}; });
}

Number sum_of(Number a, Number b) {
    return {a.value + b.value, a.is_rounded_product || b.is_rounded_product};
}
Number negated(Number a) { return {-a.value, false, a.is_rounded_product}; }

Number product_of(Number a, Number b) {
    const float product = a.value * b.value;
    const double exact = static_cast<double>(a.value) * b.value;
    return {product, false, !std::isnan(product) && product != exact};
}

class FormulaAuthor {
public:
    FormulaAuthor(Random& random, std::vector<Formula> operands)
        : random_(random), terms_(std::move(operands)), favourite_comparison_(random.below(comparisons)) {}

    Formula number(int depth) {
        if (depth == 0 || random_.one_in(5)) return random_.one_in(6) ? constant() : random_.pick(terms_);
        terms_.push_back(operation(depth));
        return terms_.back();
    }

private:
    static constexpr std::size_t comparisons = 6;

    Formula constant() {
        const float value = random_.pick({0.0F, 1.0F, -1.0F, 2.0F, 0.5F});
        return {concat("(", std::to_string(value), ")"), std::vector(triples, Number{value})};
    }

    Formula operation(int depth) {
        const Formula a = number(depth - 1);
        const Formula b = number(depth - 1);
        const auto extreme = [&](std::string_view name, auto precedes) {
            return combined(concat(name, "(", a.text, ", ", b.text, ")"), a, b, [&](Number x, Number y) {
                return std::isnan(x.value) || precedes(x.value, y.value) ? x : y;
            });
        };
        switch (random_.below(10)) {
            case 0: return infix(a, "+", b, sum_of);
            case 1: return infix(a, "-", b, [](Number x, Number y) { return sum_of(x, negated(y)); });
            case 2: return infix(a, "*", b, product_of);
            case 3:
                return combined(concat("(-", a.text, ")"), a, a, [](Number x, Number) { return negated(x); });
            case 4:
                return combined(concat("abs(", a.text, ")"), a, a,
                                [](Number x, Number) { return std::signbit(x.value) ? negated(x) : x; });
            case 5: return extreme("min", std::less());
            case 6: return extreme("max", std::greater());
            default: return choice(test(depth - 1, 2), a, b);
        }
    }

    static Formula choice(const Formula& test, const Formula& yes, const Formula& no) {
        Formula formula{concat("(", test.text, " ? ", yes.text, " : ", no.text, ")"), {}};
        for (std::size_t at = 0; at < triples; ++at) {
            formula.values.push_back((test.values[at].value != 0 ? yes : no).values[at]);
            formula.values.back().is_open |= test.values[at].is_open;
        }
        return formula;
    }

    Formula test(int depth, int junctions) {
        if (junctions == 0 || random_.one_in(3)) return comparison(std::min(depth, 1));
        const Formula a = test(depth, junctions - 1);
        if (random_.one_in(5))
            return combined("!" + a.text, a, a, [](Number x, Number) { return Number{1 - x.value}; });
        const Formula b = test(depth, junctions - 1);
        return random_.one_in(2) ? condition(a, "&&", b, std::logical_and())
                                 : condition(a, "||", b, std::logical_or());
    }

    Formula comparison(int depth) {
        const Formula a = number(depth);
        const Formula b = number(0);
        switch (random_.one_in(3) ? random_.below(comparisons) : favourite_comparison_) {
            case 0: return condition(a, "<", b, std::less());
            case 1: return condition(a, "<=", b, std::less_equal());
            case 2: return condition(a, ">", b, std::greater());
            case 3: return condition(a, ">=", b, std::greater_equal());
            case 4: return condition(a, "==", b, std::equal_to());
            default: return condition(a, "!=", b, std::not_equal_to());
        }
    }

    Random& random_;
    std::vector<Formula> terms_;
    std::size_t favourite_comparison_;
};

TEST(FloatArithmetic, ShortExpressionsAgreeWithTheHostOnEdgeValues) {
    std::vector<Formula> operands = {{"a", {}}, {"b", {}}, {"c", {}}};
    std::vector<Vec4> inputs(triples);
    for (std::size_t at = 0; at < triples; ++at) {
        for (std::size_t operand = 0, rest = at; operand < 3; ++operand, rest /= edge_values.size()) {
            inputs[at][operand] = edge_values[rest % edge_values.size()];
            operands[operand].values.push_back({inputs[at][operand]});
        }
    }
    const auto abc = gpu().alloc<Vec4>(inputs);

    for_each_seed(24, [&](Random& random) {
        std::array<Formula, 4> formulas;
        std::string source = "vec4 gpu(int i) { float a = abc(i).x, b = abc(i).y, c = abc(i).z; return vec4(";
        for (Formula& formula : formulas) {
            formula = FormulaAuthor(random, operands).number(random.between(1, 3));
            source += formula.text + (&formula == &formulas.back() ? "); }" : ", ");
        }
        const std::vector<Vec4> found = run<Vec4>("vec4 abc[]", source, triples, {{"abc", abc}});
        for (std::size_t at = 0; at < triples * formulas.size(); ++at) {
            const Formula& formula = formulas[at % 4];
            const Number expected = formula.values[at / 4];
            const float value = found[at / 4][at % 4];
            ASSERT_TRUE(expected.is_open || value == expected.value ||
                        (std::isnan(value) && std::isnan(expected.value)))
                << formula.text << " is " << value << ", not " << expected.value << ", for a, b and c in "
                << testing::PrintToString(inputs[at / 4]) << "\n"
                << source;
        }
    });
}

}  // namespace
}  // namespace fragpu::language
