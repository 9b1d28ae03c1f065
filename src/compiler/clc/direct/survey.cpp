#include "compiler/clc/direct/survey.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "compiler/analysis/ranges.hpp"
#include "compiler/clc/direct/variant.hpp"

namespace fragpu::compiler::clc::direct {
namespace {

Span span_of_argument(std::size_t number, std::span<const Span> arguments) {
    if (number >= Entry::argument_of(Query::global_size)) return arguments[number];
    const auto answer = [&](Query what) {
        return arguments[Entry::argument_of(what, number % 3)].as(ir::Type::u32);
    };
    if (number >= Entry::argument_of(Query::group_id)) return Span::of({0, answer(Query::groups).most - 1});
    if (number >= Entry::argument_of(Query::local_id))
        return Span::of({0, answer(Query::local_size).most - 1});
    const ir::Range offset = answer(Query::global_offset);
    return Span::of({offset.least, offset.most + answer(Query::global_size).most - 1});
}

/// A driver with a loop budget spends a turn on each of these, even where no item enters it.
double loops_inside(const Bone& bone) {
    double count = 0;
    for (const std::vector<Bone>& block : bone.blocks) {
        for (const Bone& each : block) {
            count += loops_inside(each) + (each.code->op == ir::Op::loop ? 1 : 0);
            if (each.code->op == ir::Op::apply) count += static_cast<double>(each.code->function->loops);
        }
    }
    return count;
}

class Surveyor {
public:
    Surveyor(Skeleton& skeleton, const Outline& outline, std::span<const Span> arguments)
        : skeleton_(skeleton),
          facts_(skeleton.facts),
          arguments_(arguments),
          last_work_(facts_.work() + most_work),
          survey_{Guards(outline.sites.size())} {
        survey_.written.resize(outline.objects.size());
        for (const ir::Type type : skeleton.cells) cells_.push_back(anything(type));
        for (const Facts::Node node : skeleton.arguments)
            facts_.set(node,
                       span_of_argument(static_cast<std::size_t>(facts_.value_of(node)->number), arguments));
        facts_.refresh();
    }

    Survey run() {
        follow(skeleton_.body);
        if (has_given_up()) {
            survey_.guards.assign(survey_.guards.size(), true);
            survey_.needs_fuel = true;
        }
        return std::move(survey_);
    }

private:
    using Bones = std::vector<Bone>;
    using Cells = std::vector<Span>;

    /// What one turn of a loop does.
    struct Turn {
        std::optional<Cells> at_exit{};
        bool goes_on = false;
        std::vector<std::pair<std::size_t, Span>> strides{};  // Of cells.
        double most = HUGE_VAL;                               // How many turns can go on.
        const Cells* at_entry = nullptr;                      // Before the first.
    };

    static constexpr std::uint64_t most_work = 200'000;

    static Span anything(ir::Type type) { return type == ir::Type::boolean ? Span::of({0, 1}) : Span{}; }

    bool has_given_up() const { return facts_.work() + bones_ > last_work_; }

    /// Returns whether any item reaches the end.
    bool follow(const Bones& bones) {
        const std::size_t mark = facts_.mark();
        const bool goes_on = std::ranges::all_of(bones, [this](const Bone& each) { return pass(each); });
        facts_.forget_since(mark);
        return goes_on;
    }

    bool pass(const Bone& bone) {
        constexpr double longest_library_loop = 200;
        ++bones_;
        if (has_given_up()) return false;
        switch (bone.code->op) {
            case ir::Op::load: facts_.set(bone.node, cells_[bone.cell]); break;
            case ir::Op::store: store(bone); break;
            case ir::Op::branch: return branch(bone);
            case ir::Op::loop: return loop(bone);
            case ir::Op::leave: join(turn_->at_exit, cells_); return false;
            case ir::Op::apply:
                if (!is_trying_)
                    survey_.turns += longest_library_loop * static_cast<double>(bone.code->function->loops);
                break;
            default:
                if (is_trying_) break;
                if (!is_safe(bone)) guard(bone);
                if (is_write(*bone.code)) note_write(bone);
        }
        return true;
    }

    void guard(const Bone& bone) {
        if (bone.site) survey_.guards[*bone.site] = true;
    }

    bool is_safe(const Bone& bone) {
        const Span first = facts_.of(bone.node);
        if (bone.code->op == ir::Op::check) return first.is(1);
        const Access access = Access::of(*bone.code);
        const auto bytes = static_cast<std::int64_t>(access.bytes);
        const std::int64_t size = arguments_[Entry::size_argument(access.object)].as(ir::Type::u32).least;
        return first.least >= 0 && first.most + bytes <= size &&
               std::int64_t{1} << first.zero_bits >= bytes && facts_.of(bone.is_sound).is(1);
    }

    void note_write(const Bone& bone) {
        const ir::Range offsets = facts_.of(bone.node).as(ir::Type::u32);
        const ir::Range words{offsets.least & -4, offsets.most | 3};
        std::optional<ir::Range>& all = survey_.written[Access::of(*bone.code).object];
        all = all ? ir::Range{std::min(all->least, words.least), std::max(all->most, words.most)} : words;
    }

    void join(std::optional<Cells>& all, const Cells& more) {
        bones_ += more.size() / 8;
        if (!all) all = more;
        for (std::size_t at = 0; at < more.size(); ++at)
            (*all)[at] = hull((*all)[at], more[at], skeleton_.cells[at]);
    }

    bool branch(const Bone& bone) {
        if (const Span condition = facts_.of(bone.node); condition.is_single())
            return follow(bone.blocks[condition.is(1) ? 0 : 1]);
        if (!is_trying_) guard(bone);
        const Cells before = cells_;
        std::optional<Cells> after;
        int ways_on = 0;
        bool way = false;
        for (const bool holds : {true, false}) {
            const Bones& side = bone.blocks[holds ? 0 : 1];
            const std::size_t mark = facts_.mark();
            cells_ = before;
            if (side.empty() || (facts_.assume(bone.node, holds) && follow(side))) {
                join(after, cells_);
                ++ways_on;
                way = holds;
            }
            facts_.forget_since(mark);
        }
        if (!after) return false;
        cells_ = std::move(*after);
        return ways_on == 2 || facts_.assume(bone.node, way);
    }

    /// A cell that moves one way in each turn, and never wraps, bounds their number.
    void store(const Bone& bone) {
        cells_[bone.cell] = facts_.of(bone.node);
        if (!bone.stride || turn_->at_entry == nullptr) return;
        Span stride = Span::of(0);
        for (const auto& [node, is_subtracted] : bone.stride->terms)
            stride = is_subtracted ? stride - facts_.of(node) : stride + facts_.of(node);
        turn_->strides.emplace_back(bone.cell, stride);

        const ir::Type type = skeleton_.cells[bone.cell];
        const ir::Range step = stride.as(ir::Type::i32), whole = whole_range(type);
        const ir::Range first = (*turn_->at_entry)[bone.cell].as(type),
                        last = facts_.of(bone.stride->load).as(type);
        std::optional<std::int64_t> steps;
        if (step.least > 0 && last.most + step.most <= whole.most)
            steps = (last.most - first.least) / step.least;
        if (step.most < 0 && last.least + step.least >= whole.least)
            steps = (last.least - first.most) / step.most;
        if (steps)
            turn_->most = std::min(turn_->most, static_cast<double>(std::max<std::int64_t>(*steps, 0) + 1));
    }

    /// Follows one turn, from what the cells hold. One that is only tried notes nothing in the survey.
    void take(const Bone& loop, Turn& turn, bool is_tried) {
        Turn* const outer = std::exchange(turn_, &turn);
        is_trying_ = is_tried;
        facts_.refresh();
        turn.goes_on = follow(loop.blocks[0]);
        is_trying_ = false;
        turn_ = outer;
    }

    bool loop(const Bone& bone) {
        if (is_trying_) {
            for (const std::size_t cell : bone.stored) cells_[cell] = anything(skeleton_.cells[cell]);
            return true;
        }
        const Cells entry = cells_;
        const double most = settle(bone, entry);
        const Cells any_turn = cells_;
        Turn turn;
        if (most > few_turns && ends_soon(bone, entry)) {
            cells_ = entry;
            for (turn.goes_on = true; turn.goes_on; survey_.turns += 1 + loops_inside(bone))
                take(bone, turn, false);
        } else {
            cells_ = any_turn;
            const double before = std::exchange(survey_.turns, 1 + loops_inside(bone));
            take(bone, turn, false);
            if (survey_.turns * most > most_turns) {
                guard(bone);
                survey_.needs_fuel = true;
                join(turn.at_exit, any_turn);
            } else {
                survey_.turns *= most + 1;
            }
            survey_.turns += before;
        }
        if (turn.at_exit) cells_ = std::move(*turn.at_exit);
        return turn.at_exit.has_value();
    }

    /// Leaves in the cells what they can hold at the start of any turn. Returns how many turns can go on.
    double settle(const Bone& loop, const Cells& entry) {
        for (Cells start = entry;;) {
            Turn turn{.at_entry = &entry};
            cells_ = start;
            take(loop, turn, true);
            if (!turn.goes_on) {
                cells_ = entry;
                return 0;
            }
            bool is_settled = true;
            for (const std::size_t cell : loop.stored) {
                const Span wider = widened(start[cell], cells_[cell], skeleton_.cells[cell]);
                is_settled &= std::exchange(start[cell], wider) == wider;
                cells_[cell] = hull(entry[cell], cells_[cell], skeleton_.cells[cell]);
            }
            if (!is_settled) continue;
            if (turn.most > most_turns) return turn.most;
            for (const auto& [cell, stride] : turn.strides) {
                const Span reach = entry[cell] + stride * Span::of({0, static_cast<std::int64_t>(turn.most)});
                cells_[cell] = overlap(cells_[cell], reach, skeleton_.cells[cell]).value_or(reach);
            }
            return turn.most;
        }
    }

    /// Whether a loop that doubles or halves can be followed turn by turn, which tells more.
    bool ends_soon(const Bone& loop, const Cells& entry) {
        cells_ = entry;
        for (int count = 0; count < few_turns; ++count) {
            const Cells before = cells_;
            Turn turn;
            take(loop, turn, true);
            if (!turn.goes_on) return true;
            const auto has_leapt = [&](std::size_t cell) {
                return cells_[cell].most - entry[cell].most !=
                       (count + 1) * (cells_[cell].most - before[cell].most);
            };
            if (count == 2 && std::ranges::none_of(loop.stored, has_leapt)) return false;
        }
        return false;
    }

    static constexpr int few_turns = 34;

    const Skeleton& skeleton_;
    Facts& facts_;
    std::span<const Span> arguments_;
    std::uint64_t last_work_, bones_ = 0;
    Survey survey_;
    Cells cells_;
    Turn* turn_ = nullptr;
    bool is_trying_ = false;
};

}  // namespace

Survey survey(Skeleton& skeleton, const Outline& outline, std::span<const Span> arguments) {
    return Surveyor(skeleton, outline, arguments).run();
}

}  // namespace fragpu::compiler::clc::direct
