#include "compiler/clc/inverted/item_writer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "compiler/clc/inverted/integers.hpp"

namespace fragpu::compiler::clc::inverted {

using ir::Op;

ItemWriter::ItemWriter(ir::Builder& builder, const Shared& shared, ir::Value index, std::int64_t unit)
    : Rewriter(builder),
      shared_(shared),
      trace_(shared.inversion.trace),
      indexer_(
          builder, trace_, [this](const Form& number) { return shared_.inputs.number(number); },
          [this](ir::Value old) { return now(old); }),
      stores_(builder, shared.inversion, shared.sweep),
      last_turns_(builder, shared.inversion, shared.sweep),
      is_owners_turn_(builder.boolean(true)),
      fault_(builder, shared.inversion, shared.sweep, unit, shared.reporting) {
    for (const Touch& touch : trace_.touches) touches_[touch.instruction] = &touch;
    for (const Cluster& cluster : shared.inversion.clusters) {
        for (const Touch* store : cluster.stores) stored_in_[store] = &cluster;
    }
    const auto is_replayed = [&](ir::Value loop) { return shared.sweep.replays(loop); };
    if (std::ranges::any_of(shared.sweep.lattice().loops, is_replayed))
        kept_.emplace(builder, shared.inversion, shared.sweep);
    for (const Digit& digit : shared.sweep.lattice().ranges()) {
        if (std::ranges::any_of(loops_behind(trace_.unknowns, digit.form), is_replayed)) continue;
        for (const Form& need : {digit.form - digit.range.least, digit.form * -1 + digit.range.most})
            on_lattice_ = trace_.unknowns.assume(on_lattice_, need);
    }
    owner_ = indexer_.find_owner(shared.sweep, index, unit, shared.is_interior);
    for (const Setting::Dial& dial : shared.inversion.setting.dials) {
        if (dial.is_axis) owner_.exists = builder.both(owner_.exists, is_launched_along(dial.place));
    }
    builder.branch(owner_.exists, builder.capture([&] { expand(shared.inversion.outline.code); }));
    fault_.report(shared.inputs);
    if (!owner_.exists->is(1)) stores_.certain().clear();
}

ir::Value ItemWriter::result(const Cluster& cluster, std::int64_t first, std::int64_t bytes,
                             const std::function<ir::Value()>& old) {
    const std::int64_t unit_bytes = shared_.sweep.unit_bytes;
    OwnStores& stores = kept_ ? *kept_ : stores_;
    ir::Value word = stores.load(cluster, first, bytes, old);
    for (std::int64_t part = 1; part * unit_bytes < cluster.width; ++part) {
        const ir::Value is_that = builder().op(Op::equal, {owner_.part, builder().integer(part)});
        word = builder().select(is_that, stores.load(cluster, part * unit_bytes + first, bytes, old), word);
    }
    return word;
}

/// The trace has the items of the largest launch.
ir::Value ItemWriter::is_launched_along(std::size_t axis) {
    const Setting& setting = shared_.inversion.setting;
    const Form place = trace_.ids[Entry::argument_of(Query::global_id, axis)] -
                       Form::given(static_cast<std::int64_t>(setting.offset[axis]));
    return builder().inside(indexer_.value(place), shared_.inputs.number(setting.range_along(axis)));
}

void ItemWriter::begin() {
    for (const ir::Value argument : shared_.inversion.outline.arguments) {
        const auto at = static_cast<std::size_t>(argument->number);
        const ir::Value value =
            is_id(at) ? indexer_.value(trace_.ids[at]) : shared_.inputs.argument(*argument);
        replace(argument, builder().convert(argument->type, value));
    }
}

ir::Value ItemWriter::value_of(const Form& form, ir::Type type) {
    if (type == ir::Type::boolean) return builder().boolean(!form.is(0));
    return builder().convert(type, indexer_.value(form));
}

ir::Value ItemWriter::rewrite(const ir::Instruction& old) {
    const auto touch = touches_.find(&old);
    if (touch != touches_.end() && touch->second->is_load()) return load(*touch->second);
    if (const auto plain = trace_.plain_values.find(&old); plain != trace_.plain_values.end())
        return plain->second.is(0) ? builder().zero(old.type) : value_of(plain->second, old.type);
    switch (old.op) {
        case Op::bitcast:
            return is_word(old.type) && is_word(old.operands[0]->type)
                       ? builder().convert(old.type, now(old.operands[0]))
                       : copy(old);
        case Op::load:
        case Op::store: return old.variable->length > 0 ? write_row_access(old) : copy(old);
        case Op::branch: write_branch(old); break;
        case Op::loop: write_loop(old); break;
        case Op::turn: break;
        case Op::leave:
            open_loops_.back().is_left = true;
            builder().leave(open_loops_.back().label);
            break;
        case Op::check:
            if (touch != touches_.end())
                fault_.unless(now(old.operands[0]), *touch->second, builder().integer(0));
            break;
        case Op::memory_store: write_store(*touches_.at(&old)); break;
        default: return copy(old);
    }
    return nullptr;
}

/// The trace knows nothing of what no item reaches.
void ItemWriter::rewrite_all(std::span<const ir::Instruction* const> block) {
    const auto last =
        std::ranges::find_if(block, [this](ir::Value each) { return trace_.dead_ends.contains(each); });
    Rewriter::rewrite_all(
        last == block.end() ? block : block.first(static_cast<std::size_t>(last - block.begin()) + 1));
}

bool ItemWriter::is_certain(const Trace::Side& side) {
    return side.needs && on_lattice_ != nowhere && std::ranges::all_of(*side.needs, [this](const Form& need) {
               return trace_.unknowns.least(need, on_lattice_) >= 0;
           });
}

void ItemWriter::write_branch(const ir::Instruction& branch) {
    const std::array<Trace::Side, 2>& sides = trace_.branches.at(&branch);
    if (!sides[0].is_reached() && !sides[1].is_reached()) return;
    for (std::size_t side = 0; side < 2; ++side) {
        if (sides[side].is_reached() && (!sides[1 - side].is_reached() || is_certain(sides[side])))
            return rewrite_all(branch.blocks[side]);
    }
    std::set<OwnStores::Piece> other = stores_.certain();
    ir::Block yes = rewritten(branch.blocks[0]);
    std::swap(other, stores_.certain());
    ir::Block no = rewritten(branch.blocks[1]);
    std::erase_if(stores_.certain(), [&](const OwnStores::Piece& piece) { return !other.contains(piece); });
    builder().branch(now(branch.operands[0]), std::move(yes), std::move(no));
}

void ItemWriter::write_store(const Touch& store) {
    const Cluster& cluster = *stored_in_.at(&store);
    const std::int64_t place = store.place.value_or(Form()).constant - cluster.place.constant;
    const ir::Value word = now(store.instruction->operands[2]);
    stores_.store(cluster, place, store.bytes(), word);
    if (!kept_) return;
    builder().branch(is_owners_turn_,
                     builder().capture([&] { kept_->store(cluster, place, store.bytes(), word); }));
    kept_->certain().clear();
}

/// The guard of its index may be gone, and an element that has no owner can still run it.
ir::Value ItemWriter::write_row_access(const ir::Instruction& access) {
    const bool is_load = access.op == Op::load;
    const auto most = static_cast<std::int64_t>(access.variable->length) - (is_load ? 1 : 0);
    ir::Value index = now(access.operands.back());
    if (!is_within(index->range, {0, most})) {
        const ir::Values words = {builder().convert(ir::Type::u32, index),
                                  builder().integer(ir::Type::u32, most)};
        index = builder().convert(ir::Type::i32, builder().op(Op::minimum, words));
    }
    if (is_load) return builder().load(access.variable, index);
    builder().store(access.variable, now(access.operands[0]), index);
    return nullptr;
}

}  // namespace fragpu::compiler::clc::inverted
