#include "compiler/schedule.hpp"

#include <algorithm>
#include <utility>

#include "compiler/analysis/cost.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

using Tuning = Method::Tuning;

// What the pass that puts tiles in place takes for a texel, in the units of time_of().
constexpr double untiling_whole_rows = 400;
constexpr double untiling_other_rows = 800;

class Scheduler {
public:
    Scheduler(const Plan& plan, const Variant& variant, const Target& target,
              std::span<const Parameter> inputs)
        : plan_(plan), variant_(variant), target_(target), inputs_(inputs) {}

    Schedule plain() const {
        const ir::Function element =
            plan_.prints ? collect_prints(plan_.element, variant_.job) : plan_.element;
        const ir::Function code = spread_over_lanes(plan_, element, variant_, inputs_);
        return {variant_, drop_dead_code(simplified(fetch_elements(code, inputs_, variant_, false)))};
    }

    /// Each takes milliseconds to build, and with loops or rows the joined lanes nearly always win.
    bool is_hasty() const {
        return variant_.is_frugal && variant_.tuning == Tuning::on && (plan_.loops > 0 || variant_.has_rows);
    }

    std::vector<Schedule> candidates() {
        if (!is_hasty()) add_separate_lanes();
        add_joined_lanes();
        if (is_hasty() && found_.empty()) add_separate_lanes();
        return std::move(found_);
    }

    /// For one element.
    double time(const Schedule& schedule) const {
        const Variant& variant = schedule.variant;
        const double untiling =
            variant.has_rows && !variant.whole_rows ? untiling_other_rows : untiling_whole_rows;
        // A processor runs both sides of every branch.
        return time_of(schedule.code.body, target_.software ? 1 : 0.5, variant.has_long_loop ? 256 : 16) /
                   variant.elements() +
               (variant.needs_untiling() ? untiling / variant.lanes() : 0);
    }

private:
    void add_separate_lanes() {
        for (const ir::Function& element : forms_of(plan_.element))
            add(variant_, spread_over_lanes(plan_, element, variant_, inputs_));
    }

    void add_joined_lanes() {
        const std::vector<Variant> joined = joined_variants();
        if (joined.empty()) return;
        for (const ir::Function& element : forms_of(with_rows())) {
            const std::size_t first = found_.size();
            for (const Variant& each : joined) {
                if (first == found_.size() || may_beat(found_[first], each))
                    add(each, spread_over_tile(plan_, element, each));
            }
        }
    }

    /// At best, all the texels of a tile take the time of one, and then they must still be put in place.
    bool may_beat(const Schedule& texel, const Variant& tile) const {
        return variant_.tuning == Tuning::eager || texel.variant.needs_untiling() ||
               time(texel) / tile.parts() + untiling_whole_rows / tile.lanes() < time(texel);
    }

    ir::Function simplified(const ir::Function& code) const {
        return propagate(code, {flattening(target_, 12)});
    }

    /// The index is split while the length of a row can still be told from other numbers.
    ir::Function with_rows() const {
        if (!variant_.has_rows || !plan_.row_length) return plan_.element;
        return split_index(assume_measures(plan_.element, plan_, variant_.without_values()), inputs_,
                           *plan_.row_length);
    }

    /// With its short loops, and if there are any, with those unrolled.
    std::vector<ir::Function> forms_of(const ir::Function& element) const {
        std::vector<ir::Function> forms = {assume_measures(element, plan_, variant_)};
        if (plan_.loops == 0 || plan_.module.says_precise) return forms;
        ir::Function unrolled = propagate(forms[0], {.flat_cost = flattening(target_, 32),
                                                     .turns = most_turns_to_unroll,
                                                     .unrolled_cost = most_cost(),
                                                     .inner_loops = 0});
        if (loops_in(unrolled.body) < plan_.loops) forms.push_back(drop_dead_code(unrolled));
        return forms;
    }

    std::vector<Variant> joined_variants() const {
        // With no reads in them, a tile's loops would run in turn, where a GPU's threads run side by side.
        if (variant_.tuning != Tuning::eager && !target_.software && variant_.one_lane &&
            plan_.read_in_loops.empty())
            return {};
        const Room& room = variant_.room;
        std::vector<Variant> variants;
        for (const auto& [rows, texels] : {std::pair(1, 1), {1, 2}, {2, 1}, {1, 4}, {2, 2}, {4, 1}}) {
            Variant joined = variant_;
            joined.one_lane = false;
            joined.tile = {rows, texels * variant_.lanes()};
            const bool fits = joined.tile.elements() > 1 && joined.tile.elements() <= room.elements &&
                              (!joined.needs_untiling() || joined.parts() <= room.parts) &&
                              (rows == 1 || (room.is_tall && variant_.has_rows)) &&
                              (texels == 1 || room.is_wide);
            // Sharing seldom leaves less than an eighth, so it is no use building more than that.
            const bool may_be_small =
                static_cast<std::size_t>(joined.tile.elements()) * plan_.cost < 8 * most_cost();
            if (fits && may_be_small) variants.push_back(std::move(joined));
        }
        return variants;
    }

    /// Adds the code with its walks unrolled, or if that is too large, as it is.
    void add(const Variant& variant, const ir::Function& spread) {
        const ir::Function code = drop_dead_code(simplified(assume_measures(spread, plan_, variant)));
        // In a long loop, a GPU gains from having more fetches under way.
        const bool goes_far = variant.has_long_loop && (!target_.software || variant.tuning == Tuning::eager);
        for (int turns = goes_far ? 8 : 4; plan_.loops > 0 && turns >= 4; turns /= 2) {
            const std::optional<ir::Function> unrolled = unroll_walks(code, inputs_, turns);
            if (unrolled && add_if_small(variant, simplified(*unrolled))) return;
        }
        add_if_small(variant, code);
    }

    bool add_if_small(const Variant& variant, const ir::Function& elements) {
        ir::Function code = fetch_elements(elements, inputs_, variant, true);
        if (plan_.loops > 0) code = carry_texels(drop_dead_code(hoist_invariants(code)));
        code = drop_dead_code(code);
        const bool is_small = cost_of(code.body) + cost_of_storage(code.body) <= most_cost();
        if (is_small) found_.push_back({variant, std::move(code)});
        return is_small;
    }

    /// llvmpipe compiles the usual amount in under half a second. A loop that is long as it is written needs
    /// more for a whole tile.
    std::size_t most_cost() const {
        constexpr std::size_t usual = 1500, for_long_code = 2400;
        if (!target_.software || variant_.tuning == Tuning::eager) return 4000;
        if (variant_.tuning != Tuning::thorough || plan_.read_in_loops.empty()) return usual;
        return std::clamp(5 * plan_.cost / 2, usual, for_long_code);
    }

    const Plan& plan_;
    const Variant& variant_;
    const Target& target_;
    std::span<const Parameter> inputs_;
    std::vector<Schedule> found_;
};

double fetches_for_an_element(const Schedule& schedule) {
    double fetches = 0;
    walk(schedule.code.body,
         [&](const ir::Instruction& each) { fetches += each.op == ir::Op::fetch ? 1 : 0; });
    return fetches / schedule.variant.elements();
}

/// Where elements make many reads and share few, a GPU's cache merges those of neighbouring threads, but not
/// those that one thread makes in turn.
std::optional<Schedule> with_a_thread_each(const Plan& plan, Variant variant, const Target& target,
                                           std::span<const Parameter> inputs, double fetches) {
    if (!variant.compute || target.software || variant.one_lane || fetches < 3) return std::nullopt;
    variant.one_lane = true;
    Schedule alone = Scheduler(plan, variant, target, inputs).plain();
    return fetches_for_an_element(alone) <= 1.5 * fetches ? std::optional(std::move(alone)) : std::nullopt;
}

std::set<std::size_t> arrays_read_in_loops(const ir::Function& element) {
    std::set<std::size_t> arrays;
    walk(element.body, [&](const ir::Instruction& loop) {
        if (loop.op != ir::Op::loop) return;
        walk(loop.blocks[0], [&](const ir::Instruction& each) {
            if (each.op == ir::Op::read) arrays.insert(each.array_number());
        });
    });
    return arrays;
}

std::optional<RowLength> row_length_in(const Plan& plan) {
    const std::vector<Parameter>& parameters = plan.module.kernel.parameters;
    Variant positive;
    positive.arguments.assign(parameters.size(), {.is_positive = true});
    std::optional<RowLength> length;
    walk(assume_measures(plan.element, plan, positive).body, [&](const ir::Instruction& each) {
        const std::optional<IndexDivision> division = as_index_division(each, parameters);
        if (division && !length) length = division->length;
    });
    return length;
}

}  // namespace

/// Another schedule can gain only where there are reads in a kernel with loops, or reads that are not near.
/// On a processor, it can also save the branch for a near read at an edge.
void find_schedules(Plan& plan, const Target& target) {
    const std::vector<Parameter>& parameters = plan.module.kernel.parameters;
    if (plan.is_slow_to_compile() || plan.prints) return;
    walk(plan.element.body, [&](const ir::Instruction& each) {
        if (each.op != ir::Op::read) return;
        const std::optional<NearRead> read = as_near_read(each, plan.module.indices);
        const bool meets_edge =
            read && *read != NearRead{read->parameter} && parameters[read->parameter].edge != Edge::zero;
        plan.has_schedules = plan.has_schedules || plan.loops > 0 || !read || (meets_edge && target.software);
    });
    if (!plan.has_schedules) return;
    plan.reach = ReachFinder(plan.element, plan.module.indices);
    plan.measures = uses_of_measures(plan.element, parameters);
    plan.read_in_loops = arrays_read_in_loops(plan.element);
    if (plan.module.indices == 1) plan.row_length = row_length_in(plan);
    if (plan.row_length && plan.row_length->parameter)
        plan.measures[*plan.row_length->parameter].places_reads = true;
}

Schedule choose_schedule(const Plan& plan, const Variant& variant, const Target& target,
                         std::span<const Parameter> inputs) {
    Scheduler scheduler(plan, variant, target, inputs);
    std::vector<Schedule> all =
        variant.tuning == Tuning::off ? std::vector<Schedule>() : scheduler.candidates();
    // Tests should meet every shape of tile, so the kernel's cost picks among the later, larger ones.
    if (variant.tuning == Tuning::eager && !all.empty())
        return std::move(all[all.size() - 1 - plan.cost % all.size() / 2]);

    // A larger schedule takes longer to compile, so it must be clearly quicker. The first tile also costs a
    // GPU three quarters of the threads with which it hides the wait for a fetch.
    Schedule best = scheduler.is_hasty() && !all.empty() ? all[0] : scheduler.plain();
    for (Schedule& each : all) {
        const double clearly =
            !target.software && best.variant.one_lane && !each.variant.one_lane ? 0.7 : 0.9;
        if (scheduler.time(each) < clearly * scheduler.time(best)) best = std::move(each);
    }
    if (variant.tuning == Tuning::off) return best;
    return with_a_thread_each(plan, variant, target, inputs, fetches_for_an_element(best))
        .value_or(std::move(best));
}

}  // namespace fragpu::compiler
