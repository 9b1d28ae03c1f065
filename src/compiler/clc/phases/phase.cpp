#include "compiler/clc/phases/phase.hpp"

#include <algorithm>
#include <utility>

#include "compiler/clc/declined.hpp"
#include "compiler/clc/inverted/outline.hpp"
#include "compiler/ir/rewriter.hpp"
#include "support/rounding.hpp"

namespace fragpu::compiler::clc::phases {
namespace {

using ir::Op;

bool touches_memory(const ir::Instruction& each) {
    return each.op >= Op::memory_load && each.op <= Op::atomic;
}

std::size_t bytes_to_save(ir::Value value) { return value->type == ir::Type::f64 ? 8 : 4; }

/// What all the phases of a course have in common.
struct Cutting {
    const Entry& entry;
    Stretches& stretches;
    const Scratch& scratch;
    Order order;
    std::size_t axis;
};

class PhaseWriter : private ir::Rewriter {
public:
    /// The places of the arguments depend on how many `objects` the phase turns out to have.
    PhaseWriter(ir::Builder& builder, const Cutting& cutting, std::size_t place, std::size_t objects)
        : Rewriter(builder),
          cutting_(cutting),
          place_(place),
          first_number_(Entry::address_argument(objects)) {}

    Phase write() {
        const Stretch& stretch = cutting_.stretches.all[place_];
        phase_.entry.code = builder().function(cutting_.entry.code.name, {}, [&] {
            name_ids();
            write(stretch.early);
            is_early_ = false;
            write(stretch.rest);
            for (const ir::Value value : stretch.saved) save(value);
            return ir::Values();
        });
        phase_.entry.code.parameters.assign(first_number_ + phase_.numbers.size(), ir::Type::u32);
        phase_.entry.objects.resize(phase_.bindings.size());
        phase_.entry.faults = cutting_.entry.faults;
        phase_.entry.private_bytes = cutting_.entry.private_bytes;
        return std::move(phase_);
    }

private:
    void name_ids() {
        group_ = item_ = word(0);
        for (std::size_t axis = 3; axis-- > 0;) {
            const auto next = [&](ir::Value outer, Query count, Query id) {
                return scaled(outer, number(Entry::argument_of(count, axis)),
                              argument(Entry::argument_of(id, axis)));
            };
            if (axis <= cutting_.axis) group_ = next(group_, Query::groups, Query::group_id);
            item_ = next(item_, Query::local_size, Query::local_id);
        }
        group_along_axis_ =
            builder().op(Op::add, {argument(Entry::argument_of(Query::group_id, cutting_.axis)),
                                   number(cutting_.scratch.first_group)});
    }

    /// A formula comes just before its first use, wherever it was made, so that all turns look alike.
    void write(Stretch::Code code) {
        for (; !code.empty(); code = code.subspan(1)) {
            const ir::Value each = code[0];
            if (each->op == Op::barrier || cutting_.stretches.formulas.contains(each)) continue;
            ir::walk({each}, [this](const ir::Instruction& user) {
                for (const ir::Value operand : user.operands) {
                    if (cutting_.stretches.homes.contains(operand)) now(operand);
                }
            });
            if (needs_one_item(*each, code.subspan(1))) {
                const ir::Value is_last = is_last_item();
                builder().branch(is_last, builder().capture([&] { visit(*each); }));
            } else {
                visit(*each);
            }
        }
    }

    /// Whether all the items of a group store in one place, as in `total = 0`, and none looks at it again.
    bool needs_one_item(const ir::Instruction& store, Stretch::Code rest) {
        Formulas& formulas = cutting_.stretches.formulas;
        if (store.op != Op::memory_store || !formulas.is_shared(store.operands[0]) ||
            !formulas.is_shared(store.operands[1]))
            return false;
        const auto memory_of = [this](const ir::Instruction& each) {
            const std::size_t object = Access::of(each).object;
            return cutting_.entry.objects[object].space == Space::local ? object : SIZE_MAX;
        };
        bool is_read = false;
        walk(ir::Block(rest.begin(), rest.end()), [&](const ir::Instruction& each) {
            is_read = is_read || (touches_memory(each) && each.op != Op::memory_store &&
                                  memory_of(each) == memory_of(store));
        });
        return !is_read;
    }

    ir::Value is_last_item() {
        ir::Value is_last = builder().boolean(true);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const ir::Value next =
                builder().op(Op::add, {argument(Entry::argument_of(Query::local_id, axis)), word(1)});
            const ir::Value size = number(Entry::argument_of(Query::local_size, axis));
            is_last = builder().both(is_last, builder().op(Op::less_equal, {size, next}));
        }
        return is_last;
    }

    ir::Value rewrite(const ir::Instruction& old) override {
        const Stretches& stretches = cutting_.stretches;
        if (stretches.slots.contains(&old) && stretches.homes.at(&old) != place_) return restore(&old);
        if (touches_memory(old)) return access(old.op, Access::of(old), now(old.operands));
        if (old.op != Op::argument) return copy(old);
        const auto place = static_cast<std::size_t>(old.number);
        if (place == Entry::argument_of(Query::group_id, cutting_.axis)) return group_along_axis_;
        return inverted::is_id(place) ? copy(old) : number(place);
    }

    ir::Value access(Op op, Access how, ir::Values operands) {
        const Scratch::Memory& memory = cutting_.scratch.memories[how.object];
        if (memory.cell > 0) {
            const std::size_t end = memory.size / how.bytes * how.bytes;
            operands[1] = builder().both(operands[1], builder().op(Op::less, {operands[0], word(end)}));
            operands[0] = place_in(memory, operands[0]);
        }
        how.object = object_for(how.object);
        return builder().add({.op = op,
                              .type = op == Op::memory_store ? ir::Type::none : ir::Type::u32,
                              .operands = std::move(operands),
                              .number = how.number(),
                              .range = {0, (std::int64_t{1} << (8 * how.bytes)) - 1}});
    }

    ir::Value place_in(const Scratch::Memory& memory, ir::Value offset) {
        if (cutting_.order == Order::by_group) return scaled(group_, word(memory.room()), offset);
        const ir::Value size = word(memory.cell);
        const ir::Value cell = builder().op(Op::divide, {offset, size});
        return scaled(scaled(cell, number(cutting_.scratch.groups), group_), size,
                      builder().op(Op::remainder, {offset, size}));
    }

    std::size_t object_for(std::size_t memory) {
        std::vector<Binding>& bindings = phase_.bindings;
        auto found = std::ranges::find_if(bindings, [&](const Binding& each) {
            return each.memory == memory && each.is_snapshot == is_early_;
        });
        if (found == bindings.end()) found = bindings.insert(found, {memory, is_early_});
        return static_cast<std::size_t>(found - bindings.begin());
    }

    /// Loads one of the words of a saved value, or stores it if it is given.
    ir::Value access_slot(ir::Value saved, std::size_t part, ir::Value stored = nullptr) {
        const Access how{cutting_.entry.objects.size() + cutting_.stretches.slots.at(saved)};
        ir::Values operands{scaled(item_, word(bytes_to_save(saved)), word(4 * part)),
                            builder().boolean(true)};
        if (stored != nullptr) operands.push_back(stored);
        return access(stored != nullptr ? Op::memory_store : Op::memory_load, how, std::move(operands));
    }

    void save(ir::Value old) {
        const ir::Value value = now(old);
        if (old->type == ir::Type::f64) {
            access_slot(old, 0, builder().op(Op::low_word, {value}));
            access_slot(old, 1, builder().op(Op::high_word, {value}));
        } else if (old->type == ir::Type::f32) {
            access_slot(old, 0, builder().bitcast(ir::Type::u32, value));
        } else if (old->type == ir::Type::boolean) {
            access_slot(old, 0, builder().select(value, word(1), word(0)));
        } else {
            access_slot(old, 0, builder().convert(ir::Type::u32, value));
        }
    }

    /// An offset that was known to be aligned still is.
    ir::Value restore(ir::Value old) {
        const ir::Value low = access_slot(old, 0);
        if (old->type == ir::Type::f64) return builder().op(Op::of_words, {low, access_slot(old, 1)});
        if (old->type == ir::Type::f32) return builder().bitcast(old->type, low);
        if (old->type == ir::Type::boolean) return builder().op(Op::less, {word(0), low});
        const ir::Value mask = word(UINT32_MAX << static_cast<unsigned>(std::min(old->zero_bits, 2)));
        return builder().convert(old->type, builder().op(Op::bit_and, {low, mask}));
    }

    ir::Value number(std::size_t place) {
        std::vector<std::size_t>& numbers = phase_.numbers;
        const auto at = static_cast<std::size_t>(std::ranges::find(numbers, place) - numbers.begin());
        if (at == numbers.size()) numbers.push_back(place);
        return argument(first_number_ + at);
    }

    ir::Value argument(std::size_t place) {
        return builder().add({.op = Op::argument, .type = ir::Type::u32, .number = place});
    }

    ir::Value word(std::size_t value) { return builder().constant(ir::Type::u32, value); }

    ir::Value scaled(ir::Value value, ir::Value factor, ir::Value addend) {
        return builder().op(Op::add, {builder().op(Op::multiply, {value, factor}), addend});
    }

    const Cutting& cutting_;
    std::size_t place_;
    std::size_t first_number_;
    Phase phase_;
    bool is_early_ = true;
    ir::Value group_ = nullptr;  // Its place in the batch.
    ir::Value item_ = nullptr;   // Its place in the group.
    ir::Value group_along_axis_ = nullptr;
};

/// An element stays together, so that it is stored in one pass. Each access must fit one cell.
std::size_t cell_of(const Entry& entry, std::size_t object) {
    constexpr std::size_t largest = 64;
    std::size_t widest = 1;
    walk(entry.code.body, [&](const ir::Instruction& each) {
        if (touches_memory(each) && Access::of(each).object == object)
            widest = std::max(widest, Access::of(each).bytes);
    });
    const std::size_t element = entry.objects[object].element_bytes;
    return element > 0 && element <= largest && element % widest == 0 ? element : widest;
}

/// No group goes on to the next phase before all have ended this one.
void require_no_wait(const Entry& entry, const Stretch& stretch) {
    const auto require_no_poll = [&](const ir::Instruction& each) {
        if (!touches_memory(each) || entry.objects[Access::of(each).object].space == Space::local) return;
        if (each.op == Op::atomic || (each.op == Op::memory_load && Access::of(each).is_volatile))
            throw Declined{"a group may wait for another before a barrier", each.offset};
    };
    walk(ir::Block(stretch.rest.begin(), stretch.rest.end()), [&](const ir::Instruction& each) {
        if (each.op == Op::loop) walk(each.blocks[0], require_no_poll);
    });
}

}  // namespace

std::size_t Scratch::Memory::room() const { return cell == 0 ? 0 : round_up(size, cell); }

Scratch::Scratch(const Entry& entry, const Stretches& stretches, LaunchNumbers& numbers)
    : memories(entry.objects.size() + stretches.slots.size()),
      first_group(numbers.add(0)),
      groups(numbers.add(0)) {
    for (std::size_t at = 0; at < entry.objects.size(); ++at) {
        if (entry.objects[at].space == Space::local)
            memories[at] = {numbers.consult(Entry::size_argument(at)), cell_of(entry, at)};
    }
    std::size_t items = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) items *= numbers.consult(Query::local_size, axis);
    for (const auto& [value, slot] : stretches.slots)
        memories[entry.objects.size() + slot] = {items * bytes_to_save(value), bytes_to_save(value)};
}

std::vector<Phase> phases_of(const Entry& entry, Stretches& stretches, const Scratch& scratch, Order order,
                             std::size_t axis) {
    const Cutting cutting{entry, stretches, scratch, order, axis};
    const auto written = [&](std::size_t place, std::size_t objects) {
        ir::Builder builder;
        return PhaseWriter(builder, cutting, place, objects).write();
    };
    for (std::size_t at = 0; at + 1 < stretches.all.size(); ++at) require_no_wait(entry, stretches.all[at]);
    std::vector<Phase> phases;
    phases.reserve(stretches.all.size());
    for (std::size_t at = 0; at < stretches.all.size(); ++at)
        phases.push_back(written(at, written(at, 0).bindings.size()));
    return phases;
}

}  // namespace fragpu::compiler::clc::phases
