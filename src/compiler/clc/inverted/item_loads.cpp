// The part of ItemWriter that is about loads from memory.
#include <algorithm>
#include <functional>

#include "compiler/clc/inverted/item_writer.hpp"
#include "compiler/ir/identities.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

using ir::Op;

/// What is left of a condition where an i32 is known to be from 0 to `last`.
ir::Value given_index_inside(ir::Builder& builder, ir::Value condition, ir::Value index, std::int64_t last) {
    const ir::Values& sides = condition->operands;
    if (condition->op == Op::bit_and && sides[0]->op == Op::less_equal && sides[1]->op == Op::less_equal) {
        return builder.both(given_index_inside(builder, sides[0], index, last),
                            given_index_inside(builder, sides[1], index, last));
    }
    const bool is_implied =
        condition->op == Op::less_equal && ((sides[1] == index && sides[0]->range.most <= 0) ||
                                            (sides[0] == index && sides[1]->range.least >= last));
    return is_implied ? builder.boolean(true) : condition;
}

}  // namespace

ir::Value ItemWriter::load(const Touch& touch) {
    if (!touch.place) {
        const ir::Value quick = shared_.reporting == Reporting::alarm ? load_by_index(touch) : nullptr;
        return quick != nullptr ? quick : checked_load(touch);
    }
    const Form& place = *touch.place;
    std::function<ir::Value()> word = [&] { return read(touch, place); };
    for (const Cluster& cluster : shared_.inversion.clusters) {
        if (std::ranges::count(cluster.next_loads, &touch) > 0) {
            word = [&, others = word] {
                return last_turns_.load(cluster, place.constant + cluster.step - cluster.place.constant,
                                        touch.bytes(), others);
            };
        }
        if (std::ranges::count(cluster.loads, &touch) == 0) continue;
        word = [&, others = word] {
            return stores_.load(cluster, place.constant - cluster.place.constant, touch.bytes(), others);
        };
    }
    return word();
}

/// A choice between two neighbours is made after reading both, so that lanes share the texels.
ir::Value ItemWriter::read(const Touch& touch, const Form& place) {
    const Input source = source_of(touch);
    const Form start =
        source.kind == Input::Kind::version ? shared_.inversion.windows[source.place].first : Form();
    const auto read_at = [&](const Form& where) {
        return shared_.inputs.bytes_at(indexer_, source, where - start, touch.bytes(),
                                       shared_.sweep.element_bytes);
    };
    const auto has_only_ids = [this](const Form& form) {
        return trace_.id_atoms.empty() || form.is_older_than(trace_.id_atoms.back() + 1);
    };
    for (const Term& term : place.terms) {
        const std::optional<Unknown::Choice>& choice = trace_.unknowns[term.atom].choice;
        if (!choice || term.factor != touch.bytes() || !has_only_ids(choice->yes) ||
            !has_only_ids(choice->no))
            continue;
        const Form rest = place - Form::of(term.atom) * term.factor;
        const ir::Value yes = read_at(rest + choice->yes * term.factor);
        return builder().select(now(choice->condition), yes, read_at(rest + choice->no * term.factor));
    }
    return read_at(place);
}

/// A later load does not matter to the sweeps that cannot have its array's version yet.
Input ItemWriter::source_of(const Touch& load) const {
    const std::size_t array = shared_.inversion.setting.buffers[load.object()].array.value_or(0);
    const auto is_seen = [&](const Cluster* each) {
        return std::ranges::count(each->later_loads, &load) > 0;
    };
    const std::vector<Sweep>& sweeps = shared_.inversion.sweeps;
    for (std::size_t at = 0; &sweeps[at] != &shared_.sweep; ++at) {
        if (std::ranges::any_of(sweeps[at].clusters, is_seen))
            return {Input::Kind::version, array, static_cast<std::int32_t>(at)};
    }
    return {Input::Kind::array, array};
}

/// One that fails gives some other bytes of the array.
ir::Value ItemWriter::checked_load(const Touch& touch) {
    const Setting::Buffer& buffer = shared_.inversion.setting.buffers[touch.object()];
    const ir::Value offset = now(touch.instruction->operands[0]);
    const ir::Value is_sound = now(touch.instruction->operands[1]);
    const ir::Value last =
        builder().convert(ir::Type::u32, shared_.inputs.number(buffer.size - touch.bytes()));
    const ir::Value signed_offset = builder().convert(ir::Type::i32, offset);
    fault_.unless(builder().both(is_sound, builder().op(Op::less_equal, {offset, last})), touch,
                  builder().select(is_sound, signed_offset, builder().integer(0)));
    const ir::Value place = builder().op(Op::add, {signed_offset, indexer_.value(Form::given(buffer.first))});
    return shared_.inputs.bytes_at(source_of(touch), place, touch.bytes());
}

/// A load at a multiple of an index, as in `a[i]`, needs one test, and neighbouring ones can share a texel.
/// That test may fail where an offset has wrapped round into the buffer, so it only does for an alarm. Null
/// for any other load.
ir::Value ItemWriter::load_by_index(const Touch& touch) {
    const Setting::Buffer& buffer = shared_.inversion.setting.buffers[touch.object()];
    const auto [product, displacement] = ir::displacement_of(now(touch.instruction->operands[0]));
    if (product == nullptr || product->op != Op::multiply || !product->operands[1]->is_constant())
        return nullptr;
    const std::int64_t stride = product->operands[1]->integer();
    if (stride <= 0 || stride % touch.bytes() != 0) return nullptr;
    const std::int64_t distance = static_cast<std::int32_t>(displacement);
    const std::int64_t whole = divide_down(distance, stride);
    const std::int64_t within = distance - whole * stride;
    const std::int64_t last = divide_down(buffer.size - touch.bytes() - within, stride);
    const ir::Value index = builder().op(
        Op::add, {builder().convert(ir::Type::i32, product->operands[0]), builder().integer(whole)});
    const ir::Value is_sound =
        given_index_inside(builder(), now(touch.instruction->operands[1]), index, last);
    fault_.unless(builder().both(is_sound, builder().inside(index, shared_.inputs.number(last + 1))), touch,
                  nullptr);
    return shared_.inputs.bytes_at(source_of(touch), buffer.first + within, index, stride, touch.bytes());
}

}  // namespace fragpu::compiler::clc::inverted
