#include "array/fusion.hpp"

#include <algorithm>
#include <map>

#include "array/node.hpp"
#include "kernel/words.hpp"
#include "support/text.hpp"

namespace fragpu::algorithms {
namespace {

using detail::Node;
using detail::Operation;
using kernel::glsl_type;

/// A function or macro of operations.glsl, of the kernel language, or of GLSL itself.
std::string function_of(const Node& node) {
    switch (node.operation) {
        using enum Operation;
        // clang-format off
        case array: case number: case cast: return concat("op_to_", to_string(node.type));
        case where: return "op_where";
        case add: return "op_add";
        case subtract: return "op_subtract";
        case multiply: return "op_multiply";
        case multiply_high: return "op_multiply_high";
        case divide: return "op_divide";
        case remainder: return "op_remainder";
        case negate: return "op_negate";
        case bit_and: return "op_bit_and";
        case bit_or: return "op_bit_or";
        case bit_xor: return "op_bit_xor";
        case bit_not: return "op_bit_not";
        case shift_left: return "op_shift_left";
        case shift_right: return "op_shift_right";
        case equal: return "op_equal";
        case not_equal: return "op_not_equal";
        case less: return "op_less";
        case less_equal: return "op_less_equal";
        case greater: return "op_greater";
        case greater_equal: return "op_greater_equal";
        case logical_and: return "op_logical_and";
        case logical_or: return "op_logical_or";
        case logical_not: return "op_logical_not";
        case min: return "op_min";
        case max: return "op_max";
        case abs: return "op_abs";
        case floor: return "floor";
        case ceil: return "ceil";
        case trunc: return "trunc";
        case round: return "op_round";
        case sqrt: return "sqrt";
        case isnan: return "op_isnan";
        case isinf: return "op_isinf";
        case exp: return "fragpu_lib_exp";
        case exp2: return "fragpu_lib_exp2";
        case log: return "fragpu_lib_log";
        case log2: return "fragpu_lib_log2";
        case pow: return "fragpu_lib_pow";
        case sin: return "fragpu_lib_sin";
        case cos: return "fragpu_lib_cos";
        case tan: return "fragpu_lib_tan";
        case asin: return "fragpu_lib_asin";
        case acos: return "fragpu_lib_acos";
        case atan: case atan2: return "fragpu_lib_atan";
        case sinh: return "fragpu_lib_sinh";
        case cosh: return "fragpu_lib_cosh";
        case tanh: return "fragpu_lib_tanh";
            // clang-format on
    }
    return "";
}

/// Gives a step a tree's arrays and numbers, and `x_value`, which takes an element of each array.
class Fusion {
public:
    Fusion(Step& step, const Node& root) : step_(step), root_(root) {
        const std::string result = value_of(root);
        std::vector<std::string> parameters;
        for (const Leaf& leaf : leaves_)
            parameters.push_back(concat(glsl_type(leaf.node->type), " of_", leaf.name));
        step.files({"operations.glsl"});
        step.code(concat(glsl_type(root.type), " x_value(", join(parameters), ") {\n", statements_,
                         "    return ", result, ";\n}\n"));
    }

    void write_element() const {
        std::vector<std::string> elements;
        for (const Leaf& leaf : leaves_) elements.push_back(leaf.name + (broadcasts(leaf) ? "(0)" : "(at)"));
        step_.code(concat(glsl_type(root_.type), " x(int at) { return x_value(", join(elements), "); }\n"));
    }

    void write_quad() const {
        write_four("x_quad", "xyzw", [](const Leaf& leaf) { return leaf.name + "_quad(at)"; });
    }

    /// `x_here(texel)` has the elements of the step's own texel: for doubles two, twice.
    void write_here() const {
        const int lanes = lanes_of(root_.type);
        write_four("x_here", lanes == 4 ? "xyzw" : "xyxy", [lanes](const Leaf& leaf) {
            const bool lines_up =
                lanes_of(leaf.node->type) == lanes && !leaf.node->data().texture->layout().layered();
            if (lines_up)
                return concat(leaf.name, "_unpack(bits_of(fragpu_fetch_own(", leaf.name, "_texture)))");
            return leaf.name + (lanes == 4 ? "_quad(at)" : "_pair(at)");
        });
    }

private:
    struct Leaf {
        const Node* node;
        std::string name;
    };

    bool broadcasts(const Leaf& leaf) const { return leaf.node->shape.size() != root_.shape.size(); }

    template <class Fetch>
    void write_four(std::string_view function, std::string_view lanes, Fetch fetch) const {
        std::string text = concat(quad_type(root_.type), ' ', function, "(int at) {\n");
        for (const Leaf& leaf : leaves_) {
            const std::string_view type = quad_type(leaf.node->type);
            append(text, "    ", type, " of_", leaf.name, " = ",
                   broadcasts(leaf) ? concat(type, '(', leaf.name, "(0))") : fetch(leaf), ";\n");
        }
        std::vector<std::string> values;
        for (const char lane : lanes) {
            std::vector<std::string> elements;
            for (const Leaf& leaf : leaves_) elements.push_back(concat("of_", leaf.name, '.', lane));
            values.push_back(concat("x_value(", join(elements), ')'));
        }
        append(text, "    return ", quad_type(root_.type), '(', join(values), ");\n}\n");
        step_.code(std::move(text));
    }

    /// The name of a variable with the node's value. A node that is used twice is computed once.
    std::string value_of(const Node& node) {
        if (node.operation == Operation::array) return "of_" + leaf_of(node).name;
        if (const auto known = variables_.find(&node); known != variables_.end()) return known->second;
        const std::string value = node.operation == Operation::number ? number_of(node) : call_of(node);
        std::string name = concat("value", variables_.size());
        append(statements_, "    ", glsl_type(node.type), ' ', name, " = ", value, ";\n");
        variables_.emplace(&node, name);
        return name;
    }

    std::string call_of(const Node& node) {
        std::vector<std::string> operands;
        for (const detail::Term& operand : node.operands) operands.push_back(value_of(operand.node()));
        if (node.operation == Operation::cast && node.type == node.operands[0].node().type)
            return operands[0];
        return concat(function_of(node), '(', join(operands), ')');
    }

    std::string number_of(const Node& node) {
        const std::string name = concat("number", variables_.size());
        step_.uniform(name, node.number);
        return concat(glsl_type(node.type), "_of(", name, ')');
    }

    const Leaf& leaf_of(const Node& node) {
        const auto same = [&node](const Leaf& leaf) {
            return leaf.node->data().texture == node.data().texture;
        };
        if (const auto known = std::ranges::find_if(leaves_, same); known != leaves_.end()) return *known;
        leaves_.push_back({&node, concat("array", leaves_.size())});
        step_.input(leaves_.back().name, node.data());
        return leaves_.back();
    }

    Step& step_;
    const Node& root_;
    std::vector<Leaf> leaves_;
    std::map<const Node*, std::string> variables_;
    std::string statements_;
};

}  // namespace

void fuse(Step& step, const detail::Term& x) {
    const Node& root = x.node();
    if (root.operation == Operation::array) {
        step.input("x", root.data());
        return;
    }
    const Fusion fusion(step, root);
    fusion.write_element();
    fusion.write_quad();
}

ArrayData values_of(const detail::Term& term) {
    const Node& root = term.node();
    if (root.operation == Operation::array) {
        detail::Failures::refuse_if_failed(root.data().texture->verdicts);
        return root.data();
    }
    Step step(*root.device);
    Fusion(step, root).write_here();
    return step.files({"evaluate.glsl"}).make(root.type, root.shape);
}

detail::Term ones_where(const detail::Term& mask) {
    constexpr ElementType type = ElementType::uint32;
    return {Operation::where, type, {mask, {1, type}, {0, type}}};
}

}  // namespace fragpu::algorithms
