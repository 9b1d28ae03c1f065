#include "compiler/clc/groups/local_rows.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "compiler/clc/declined.hpp"
#include "compiler/clc/groups/count_up.hpp"
#include "compiler/clc/groups/tallies.hpp"
#include "compiler/clc/lowering/words.hpp"
#include "compiler/ir/rewriter.hpp"
#include "support/rounding.hpp"

namespace fragpu::compiler::clc::groups {
namespace {

using ir::Op;

class LocalRowMaker : public ir::Rewriter {
public:
    LocalRowMaker(ir::Builder& builder, const Entry& entry, std::span<const std::size_t> bytes)
        : Rewriter(builder), entry_(entry), bytes_(bytes), tallies_(tallies_of(entry)) {
        for (std::size_t at = 0; at < bytes.size(); ++at) {
            const Object& object = entry.objects[at];
            const std::size_t words =
                object.space == Space::local ? divide_up(bytes[at], 4) : words_of_copy(bytes[at]);
            rows_.push_back(ir::new_variable(object.name, ir::Type::u32, words));
        }
    }

private:
    void begin() override {
        for (const Tally& tally : tallies_) {
            const ir::VariableRef& row = rows_[tally.object];
            for_each_word(*row, [&](ir::Value at) {
                builder().store(row, identity_of(builder(), tally.operation), at);
            });
        }
    }

    void end(ir::Values& /*results*/) override {
        const auto query = [this](Query what, std::size_t axis) {
            return builder().add({Op::argument, ir::Type::u32, {}, Entry::argument_of(what, axis)});
        };
        for (const Tally& tally : tallies_) {
            const ir::VariableRef& row = rows_[tally.object];
            ir::Value group = word(0);
            for (std::size_t axis = 3; axis-- > 0;)
                group = op(Op::add, op(Op::multiply, group, query(Query::groups, axis)),
                           query(Query::group_id, axis));
            for_each_word(*row, [&](ir::Value at) {
                const ir::Value place = op(Op::add, op(Op::multiply, group, word(row->length)),
                                           builder().convert(ir::Type::u32, at));
                builder().add({.op = Op::memory_store,
                               .operands = {op(Op::multiply, place, word(4)), builder().boolean(true),
                                            builder().load(row, at)},
                               .number = Access{tally.object}.number()});
            });
        }
    }

    /// Of a tally's copy, with a texel in each turn.
    template <class Write>
    void for_each_word(const ir::Variable& row, const Write& write) {
        const auto length = static_cast<std::int64_t>(row.length);
        const auto write_texel = [&](ir::Value first) {
            for (std::int64_t at = 0; at < std::min<std::int64_t>(length, 4); ++at)
                write(op(Op::add, first, builder().integer(at)));
        };
        if (length <= 4) return write_texel(builder().integer(0));
        count_up(builder(), builder().integer(0), builder().integer(length), builder().integer(4), 0,
                 write_texel);
    }

    /// The results of a launch with a fault are dropped, so a bad access need only stay inside the row.
    ir::Value rewrite(const ir::Instruction& old) override {
        if (old.op != Op::memory_load && old.op != Op::memory_store && old.op != Op::atomic) return copy(old);
        const Access access = Access::of(old);
        if (entry_.objects[access.object].space != Space::local && old.op != Op::atomic) return copy(old);
        if (bytes_[access.object] < access.bytes)
            throw Declined{"an access is to an empty buffer", old.offset};

        const ir::Values operands = now(old.operands);
        const ir::Value offset = operands[0], last = word(bytes_[access.object] - access.bytes);
        const ir::Value is_aligned = op(Op::equal, op(Op::bit_and, offset, word(access.bytes - 1)), word(0));
        for (const ir::Value holds : {operands[1], op(Op::less_equal, offset, last), is_aligned})
            add_check(builder(), holds, {Fault::Kind::bounds});

        const ir::VariableRef& row = rows_[access.object];
        const ir::Value index =
            builder().convert(ir::Type::i32, op(Op::shift_right, op(Op::minimum, offset, last), word(2)));
        const ir::Value first = op(Op::bit_and, offset, word(4 - access.bytes));
        if (old.op == Op::memory_store && access.bytes == 4) {
            builder().store(row, operands[2], index);
            return nullptr;
        }
        const ir::Value held = builder().load(row, index);
        if (old.op == Op::memory_load) return lowering::extract_bytes(builder(), held, first, access.bytes);
        builder().store(row,
                        old.op == Op::atomic
                            ? updated(builder(), access.operation, held, operands.back(), operands[2])
                            : lowering::insert_bytes(builder(), held, first, access.bytes, operands[2]),
                        index);
        return held;
    }

    ir::Value op(Op which, ir::Value a, ir::Value b) { return builder().op(which, {a, b}); }
    ir::Value word(std::size_t value) { return lowering::word(builder(), value); }

    const Entry& entry_;
    std::span<const std::size_t> bytes_;
    std::vector<Tally> tallies_;
    std::vector<ir::VariableRef> rows_;  // For each object.
};

}  // namespace

Entry with_local_rows(Entry entry, std::span<const std::size_t> bytes) {
    entry.code = ir::run_pass<LocalRowMaker>(entry.code, entry, bytes);
    return entry;
}

}  // namespace fragpu::compiler::clc::groups
