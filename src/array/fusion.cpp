#include "array/fusion.hpp"

#include <algorithm>

#include "array/formula.hpp"
#include "array/node.hpp"
#include "steps/function_writer.hpp"
#include "support/text.hpp"

namespace fragpu::algorithms {
namespace {

using detail::Node;
using detail::Operation;

/// How a step reads an expression.
enum class Reads : char {
    elements,  ///< `x(index)`
    quads,     ///< That, and `x_quad(quad)`.
    own_texel  ///< `x_here(texel)`, a quad that starts with the elements of the step's own texel.
};

/// One of a formula's arguments: a step's uniform or input.
struct Argument {
    enum class Kind : char {
        number,
        one_element,
        array,
        array_like_result,  ///< Its texels line up with the result's.
    };

    std::string name;
    ElementType type;
    Kind kind;

    bool varies() const { return kind >= Kind::array; }

    std::string element() const {
        if (kind == Kind::number) return concat(scalar_name(type), "_of(", name, ')');
        return name + (varies() ? "(at)" : "(0)");
    }

    std::string beside_own_texel(int lanes) const {
        if (kind == Kind::array) return name + (lanes == 4 ? "_quad(at)" : "_pair(at)");
        return concat(name, "_unpack(bits_of(fragpu_fetch_own(", name, "_texture)))");
    }
};

/// All that the GLSL of an expression follows from. Its readers call `x_value`, which is the formula.
struct Fusion {
    Reads reads;
    Formula formula{};
    std::vector<Argument> arguments{};

    ElementType type() const { return formula.lines.back().type; }

    std::string key() const {
        std::string key(1, static_cast<char>(reads));
        for (const Argument& argument : arguments) key += static_cast<char>(argument.kind);
        return concat("x ", arguments.size(), ' ', formula.lines.size(), ' ', key, formula.key());
    }

    std::string text(FunctionWriter& writer) const {
        const std::string value = writer.write(formula.to_ir("x_value", writer.library()));
        if (reads == Reads::own_texel) return value + quad_reader("x_here", lanes_of(type()));
        return concat(value, element_reader(), reads == Reads::quads ? quad_reader("x_quad", 4) : "");
    }

    std::string element_reader() const {
        std::vector<std::string> elements;
        for (const Argument& argument : arguments) elements.push_back(argument.element());
        return concat(scalar_type(type()), " x(int at) { return x_value(", join(elements), "); }\n");
    }

    /// Two lanes are given twice.
    std::string quad_reader(std::string_view name, int lanes) const {
        std::string text = concat(quad_type(type()), ' ', name, "(int at) {\n");
        for (const Argument& each : arguments) {
            const std::string found = !each.varies()          ? each.element()
                                      : reads == Reads::quads ? each.name + "_quad(at)"
                                                              : each.beside_own_texel(lanes);
            append(text, "    ", each.varies() ? quad_type(each.type) : scalar_type(each.type), " of_",
                   each.name, " = ", found, ";\n");
        }
        for (const char lane : std::string_view(lanes == 4 ? "xyzw" : "xy")) {
            std::vector<std::string> elements;
            for (const Argument& each : arguments)
                elements.push_back(concat("of_", each.name, each.varies() ? concat('.', lane) : ""));
            append(text, "    ", scalar_type(type()), " in_", lane, " = x_value(", join(elements), ");\n");
        }
        return concat(text, "    return ", quad_type(type()), "(in_x, in_y, ",
                      lanes == 4 ? "in_z, in_w" : "in_x, in_y", ");\n}\n");
    }
};

/// Walks a tree, and gives a step its arrays, its numbers and its code.
class Fuser {
public:
    Fuser(Step& step, const Node& root, Reads reads) : step_(step), root_(root), fusion_{reads} {}

    void run() && {
        line_of(root_);
        std::string key = fusion_.key();
        step_.code(std::move(key),
                   [fusion = std::move(fusion_)](FunctionWriter& writer) { return fusion.text(writer); });
    }

private:
    /// A node or an array that is used twice has one line.
    std::uint8_t line_of(const Node& node) {
        const auto known = std::ranges::find_if(nodes_, [&node](const Node* other) {
            return other == &node ||
                   (node.is_array() && other->is_array() && other->data().texture == node.data().texture);
        });
        if (known != nodes_.end()) return static_cast<std::uint8_t>(known - nodes_.begin());

        Formula::Line line{node.operation, node.type};
        for (const detail::Term& operand : node.operands)
            line.operands[line.operand_count++] = line_of(operand.node());
        if (node.operands.empty()) bind(node);
        fusion_.formula.lines.push_back(line);
        nodes_.push_back(&node);
        return static_cast<std::uint8_t>(nodes_.size() - 1);
    }

    void bind(const Node& leaf) {
        std::string name = concat(leaf.is_array() ? "array" : "number", fusion_.arguments.size());
        leaf.is_array() ? step_.input(name, leaf.data()) : step_.uniform(name, leaf.number);
        fusion_.arguments.push_back({std::move(name), leaf.type, kind_of(leaf)});
    }

    Argument::Kind kind_of(const Node& leaf) const {
        if (!leaf.is_array()) return Argument::Kind::number;
        if (leaf.shape.size() != root_.shape.size()) return Argument::Kind::one_element;
        const bool lines_up = fusion_.reads == Reads::own_texel &&
                              lanes_of(leaf.type) == lanes_of(root_.type) &&
                              !leaf.data().texture->layout().layered();
        return lines_up ? Argument::Kind::array_like_result : Argument::Kind::array;
    }

    Step& step_;
    const Node& root_;
    Fusion fusion_;
    std::vector<const Node*> nodes_;  // One for each line.
};

}  // namespace

void fuse(Step& step, const detail::Term& x) {
    const Node& root = x.node();
    if (root.is_array()) {
        step.input("x", root.data());
    } else {
        Fuser(step, root, Reads::quads).run();
    }
}

detail::Term fusable(const detail::Term& term) {
    return term.node().is_bulky ? detail::Term(term.evaluate()) : term;
}

ArrayData values_of(const detail::Term& term) {
    const Node& root = term.node();
    if (root.is_array()) {
        detail::Failures::refuse_if_failed(root.data().texture->verdicts);
        return root.data();
    }
    Step step(*root.device);
    Fuser(step, root, root.is_bulky ? Reads::elements : Reads::own_texel).run();
    if (!root.is_bulky) return step.files({"evaluate.glsl"}).make(root.type, root.shape);
    return step.is_narrow().files({"evaluate_element.glsl"}).make_elements(root.type, root.shape);
}

detail::Term ones_where(const detail::Term& mask) {
    constexpr ElementType type = ElementType::uint32;
    return {Operation::where, type, {mask, {1, type}, {0, type}}};
}

}  // namespace fragpu::algorithms
