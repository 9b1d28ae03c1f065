#include "array/fusion.hpp"

#include <algorithm>
#include <numeric>

#include "array/node.hpp"
#include "array/reader.hpp"
#include "support/text.hpp"

namespace fragpu::algorithms {
namespace {

using detail::Node;
using detail::Operation;
using detail::Places;
using Kind = Reader::Argument::Kind;

bool is_view(const Node& node) {
    return node.operation == Operation::gather && node.operands[0].node().operation == Operation::places;
}

/// Walks a tree, and gives a step its arrays, its uniforms and its code.
class Fuser {
public:
    Fuser(Step& step, const Node& root, Reader reader)
        : step_(step), root_(root), reader_(std::move(reader)) {}

    void run() && {
        line_of(root_);
        add_code();
    }

    /// The root only gives their type and shape.
    void run_each(std::span<const detail::Term> terms, Variables variables) && {
        variables_ = std::move(variables);
        for (const detail::Term& term : terms) reader_.results.push_back(line_of(term.node()));
        add_code();
    }

private:
    /// An argument that has places.
    struct View {
        std::size_t argument;
        Places places;
    };

    void add_code() {
        if (!views_.empty()) bind_views();
        std::string key = reader_.key();
        step_.code(std::move(key),
                   [reader = std::move(reader_)](FunctionWriter& writer) { return reader.text(writer); });
    }

    /// A node or an array that is used twice has one line.
    std::uint8_t line_of(const Node& node) {
        const auto known = std::ranges::find_if(nodes_, [&node](const Node* other) {
            return other == &node || (node.is_array() && other->is_array() && other->array == node.array);
        });
        if (known != nodes_.end()) return static_cast<std::uint8_t>(known - nodes_.begin());

        Formula::Line line{node.operation, node.type};
        if (node.operation <= Operation::gather) {
            bind(node);
        } else {
            for (const detail::Term& operand : node.operands)
                line.operands[line.operand_count++] = line_of(operand.node());
        }
        reader_.formula.lines.push_back(line);
        nodes_.push_back(&node);
        return static_cast<std::uint8_t>(nodes_.size() - 1);
    }

    void bind(const Node& leaf) {
        Reader::Argument argument{kind_of(leaf), leaf.type};
        if (argument.kind == Kind::gather) argument.index = line_of(leaf.operands[0].node());
        if (leaf.array) argument.input = input_of(*leaf.array);
        argument.leader = reader_.arguments.size();
        if (argument.kind == Kind::number) bind_number(concat("number", argument.leader), leaf);
        if (argument.has_places())
            views_.push_back({argument.leader, (leaf.array ? leaf.operands[0].node() : leaf).places});
        reader_.arguments.push_back(argument);
    }

    void bind_number(std::string name, const Node& number) {
        const std::string variable = variables_ ? variables_(number) : "";
        variable.empty() ? step_.uniform(std::move(name), number.number) : step_.define(name, variable);
    }

    std::size_t input_of(detail::Snapshot& array) {
        const auto at = static_cast<std::size_t>(std::ranges::find(inputs_, &array) - inputs_.begin());
        if (at == inputs_.size()) {
            step_.input(concat("array", at), array.values());
            inputs_.push_back(&array);
        }
        return at;
    }

    Kind kind_of(const Node& leaf) const {
        if (leaf.operation == Operation::number) return Kind::number;
        if (leaf.operation == Operation::places) return Kind::places;
        if (leaf.operation == Operation::gather) return is_view(leaf) ? Kind::strided_view : Kind::gather;
        if (leaf.shape.size() != root_.shape.size()) return Kind::one_element;
        const bool lines_up = !reader_.gives_elements && lanes_of(leaf.type) == lanes_of(root_.type) &&
                              !leaf.array->values().texture->layout().layered();
        return lines_up ? Kind::own_texels : Kind::array;
    }

    /// Drops the axes of one element, joins those that every view crosses evenly, and moves the rest to the
    /// end. Returns their extents.
    Bits join_axes() {
        Bits extents = {1, 1, 1, 1};
        std::vector<View> joined = views_;
        for (View& view : joined) view.places.strides = {};
        std::size_t last = Shape::max_rank;
        for (std::size_t axis = root_.shape.rank(); axis-- > 0;) {
            if (root_.shape[axis] <= 1) continue;
            const auto goes_on = [&](const View& old, const View& made) {
                return old.places.strides[axis] == made.places.strides[last] * extents[last];
            };
            if (last == Shape::max_rank || !std::ranges::equal(views_, joined, goes_on)) {
                --last;
                for (std::size_t at = 0; at < joined.size(); ++at)
                    joined[at].places.strides[last] = views_[at].places.strides[axis];
            }
            extents[last] *= static_cast<std::uint32_t>(root_.shape[axis]);
        }
        views_ = std::move(joined);
        reader_.rank = std::max<std::size_t>(Shape::max_rank - last, 1);
        return extents;
    }

    void bind_views() {
        const Bits extents = join_axes();
        for (std::size_t axis = Shape::max_rank + 1 - reader_.rank; axis < Shape::max_rank; ++axis)
            step_.divisor(concat("x_extent", axis), extents[axis]);
        reader_.has_whole_rows =
            reader_.rank == 1 || extents.back() % static_cast<std::uint32_t>(lanes_of(root_.type)) == 0;
        for (const auto& [at, places] : views_) {
            Bits strides{};
            std::ranges::transform(places.strides, strides.begin(),
                                   [](std::int64_t each) { return static_cast<std::uint32_t>(each); });
            step_.uniform(concat("offset", at), static_cast<std::size_t>(places.offset))
                .uniform(concat("strides", at), strides);
            if (reader_.arguments[at].kind != Kind::places)
                classify(reader_.arguments[at], places, extents.back());
        }
    }

    void classify(Reader::Argument& argument, const Places& places, std::int64_t row_length) const {
        if (places.strides.back() == 0) argument.kind = Kind::repeated_view;
        if (places.strides.back() != 1) return;
        const int lanes = lanes_of(argument.type);
        std::int64_t first = places.offset;
        for (const auto& [at, other] : views_) {
            const bool is_beside = reader_.arguments[at].kind != Kind::places &&
                                   reader_.arguments[at].input == argument.input &&
                                   other.strides == places.strides && other.offset < first &&
                                   places.offset - other.offset < lanes;
            if (!is_beside) continue;
            argument.leader = at;
            first = other.offset;
        }
        argument.distance = static_cast<int>(places.offset - first);
        // Each row moves the places on by its strides, and the texels of the expression by its length.
        std::int64_t period =
            std::gcd(std::min(lanes, lanes_of(root_.type)), reader_.rank > 1 ? row_length : 0);
        for (std::size_t axis = 0; axis + 1 < Shape::max_rank; ++axis)
            period = std::gcd(period, places.strides[axis]);
        argument.kind = Kind::contiguous_view;
        argument.period = static_cast<int>(period);
        argument.phase = static_cast<int>(first & (period - 1));
    }

    Step& step_;
    const Node& root_;
    Reader reader_;
    Variables variables_;
    std::vector<const Node*> nodes_;  // One for each line.
    std::vector<const detail::Snapshot*> inputs_;
    std::vector<View> views_;
};

}  // namespace

void fuse(Step& step, const detail::Term& x) {
    if (x.node().is_array()) {
        step.input("x", values_of(x));
    } else {
        Fuser(step, x.node(), {}).run();
    }
}

void fuse_each(Step& step, std::span<const detail::Term> terms, const Shape& shape, Variables variables) {
    const Node root{.type = terms[0].node().type, .shape = shape};
    Fuser(step, root, {}).run_each(terms, std::move(variables));
}

detail::Term fusable(const detail::Term& term) { return term.node().is_bulky ? stored(term) : term; }

ArrayData values_of(const detail::Term& term) {
    const Node& root = term.node();
    if (root.is_array()) {
        const ArrayData& values = root.array->values();
        detail::Failures::refuse_if_failed(values.texture->verdicts);
        return {root.type, root.shape, values.texture};
    }
    Step step(*root.device);
    Fuser(step, root, {.gives_texels = !root.is_bulky, .gives_elements = root.is_bulky}).run();
    if (!root.is_bulky) return step.files({"evaluate.glsl"}).make(root.type, root.shape);
    return step.is_narrow().files({"evaluate_element.glsl"}).make_elements(root.type, root.shape);
}

detail::Term stored(const detail::Term& term) {
    return term.node().is_array() ? term : detail::Term(term.evaluate());
}

}  // namespace fragpu::algorithms
