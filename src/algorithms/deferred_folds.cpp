#include "algorithms/deferred_folds.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "array/terms.hpp"

namespace fragpu::algorithms {
namespace {

using detail::Node;
using detail::Operation;
using detail::Snapshot;
using detail::Term;

/// A fold of the pass, or its reader.
struct Stage {
    /// A copy of its term that does not own the device. Variables stand for what earlier stages have at hand.
    Term x{};
    Verdicts verdicts{};  ///< On the arrays that it reads, which those of other stages must not fail.
    bool reads_results = false, reads_kept = false;
    bool leaves_row = false;  ///< It reads a result other than that of each element's own row.

    ArrayData result{};
    Term row_value{}, kept{};  ///< A fold's variables; see RowPass.
};

class DeferredFolds final : public detail::Deferred {
public:
    DeferredFolds(Device& device, const Term& x, std::size_t axis)
        : device_(std::shared_ptr<Device>(), &device), type_(type_of(x)), shape_(x.shape()), axis_(axis) {
        stages_.reserve(RowPass::max_folds);
        folds_.reserve(RowPass::max_folds);
    }

    /// The fold's result, unless it cannot share the pass or has nothing to gain there.
    std::optional<ArrayData> add(const Term& x, std::size_t axis, const RowFold& fold, Reuse reuse) {
        std::optional<Stage> stage = axis == axis_ ? stage_of(x) : std::nullopt;
        if (!stage) return std::nullopt;
        for (std::size_t at = 0; at < folds_.size(); ++at) {
            const Node* const root = &stage->x.node();
            const bool has_its_term = root == &stages_[at].kept.node() || root == &stages_[at].x.node();
            if (!has_its_term || folds_[at] != fold) continue;
            const bool is_reused = reuse == Reuse::if_last && at + 1 == folds_.size();
            return is_reused ? std::optional(stages_[at].result) : std::nullopt;
        }
        const bool gains = stages_.empty() || stage->reads_results || stage->reads_kept;
        if (!gains || stages_.size() == RowPass::max_folds) return std::nullopt;

        stage->result = allocate(*device_, type_, detail::without_axis(shape_, axis_));
        stage->result.texture->verdicts = stage->verdicts;
        stage->row_value = Term(Node{.type = type_});
        stage->kept = Term(Node{.type = type_});
        folds_.push_back(fold);
        stages_.push_back(std::move(*stage));
        return stages_.back().result;
    }

    void launch() override {
        try {
            run(stages_);
        } catch (const Error& error) {
            const std::shared_ptr<Verdict> failed = device_->failures().record(error);
            for (const Stage& stage : stages_) stage.result.texture->verdicts = {failed};
        }
    }

    std::optional<ArrayData> launch_with(const Term& reader) override {
        if (!RowPass::suits_reader({shape_, axis_})) return std::nullopt;
        std::optional<Stage> stage = stage_of(reader);
        if (!stage || !stage->reads_results) return std::nullopt;
        try {
            stage->result = allocate(*device_, type_, shape_);
        } catch (const Error& error) {
            if (error.code() != Errc::out_of_memory) throw;
            return std::nullopt;  // There may be room once the folds let go of their arrays.
        }
        std::vector<Stage> all = stages_;
        all.push_back(*stage);
        run(all);
        return stage->result;
    }

private:
    /// What the copy of one term has made of each node and array.
    struct Copies {
        std::unordered_map<const Node*, Term> nodes;
        std::unordered_map<const Snapshot*, std::shared_ptr<Snapshot>> arrays;
    };

    /// Nothing if the term cannot be computed in this pass.
    std::optional<Stage> stage_of(const Term& term) const {
        if (term.node().is_bulky || term.shape() != shape_ || type_of(term) != type_) return std::nullopt;
        Stage stage;
        Copies copies;
        stage.x = copy(term.node(), stage, copies);
        detail::Failures::refuse_if_failed(stage.verdicts);

        std::size_t weight = stage.x.node().weight;
        std::size_t arrays = stage.x.node().arrays.size();
        for (const Stage& earlier : stages_) {
            weight += earlier.x.node().weight;
            arrays += earlier.x.node().arrays.size();
        }
        const bool fits = weight <= detail::max_term_weight && arrays <= detail::max_term_arrays;
        return fits && !stage.leaves_row ? std::optional(std::move(stage)) : std::nullopt;
    }

    Term copy(const Node& old, Stage& stage, Copies& copies) const {
        if (const auto known = copies.nodes.find(&old); known != copies.nodes.end()) return known->second;
        Node node{old.operation, old.type, old.shape, device_, {}, {}, old.number, old.places};
        if (old.array) {
            const ArrayData& values = old.array->values();
            inherit(stage.verdicts, values.texture->verdicts);
            for (const Stage& earlier : stages_) {
                if (earlier.result.texture != values.texture) continue;
                (is_broadcast_along_rows(old) ? stage.reads_results : stage.leaves_row) = true;
                return earlier.row_value;
            }
            std::shared_ptr<Snapshot>& own = copies.arrays[old.array.get()];
            if (!own) own = std::make_shared<Snapshot>(detail::ArrayState(device_, values));
            node.array = own;
        }
        for (const Term& operand : old.operands) node.operands.push_back(copy(operand.node(), stage, copies));
        const auto same = std::ranges::find_if(
            stages_, [&](const Stage& earlier) { return are_equal(earlier.x.node(), node); });
        if (same == stages_.end()) return copies.nodes[&old] = Term(std::move(node));
        stage.reads_kept = true;
        return same->kept;
    }

    /// Whether a leaf takes, for each element, the one that has the number of its row.
    bool is_broadcast_along_rows(const Node& leaf) const {
        if (leaf.is_array() || leaf.shape != shape_) return false;
        const Node& index = leaf.operands[0].node();
        return index.operation == Operation::places &&
               index.places == detail::Places::of(detail::with_extent(shape_, axis_, 1));
    }

    /// Of two copies. Only variables have no device.
    static bool are_equal(const Node& a, const Node& b) {
        if (!a.device || !b.device) return &a == &b;
        return a.operation == b.operation && a.type == b.type && a.shape == b.shape && a.number == b.number &&
               a.places == b.places && (!a.array || a.array->values().texture == b.array->values().texture) &&
               std::ranges::equal(a.operands, b.operands, [](const Term& one, const Term& other) {
                   return are_equal(one.node(), other.node());
               });
    }

    std::string variable_of(const Node& number) const {
        for (std::size_t at = 0; at < stages_.size(); ++at) {
            if (&number == &stages_[at].row_value.node()) return RowPass::row_value(at);
            if (&number == &stages_[at].kept.node()) return RowPass::kept_texel(at);
        }
        return "";
    }

    void run(const std::vector<Stage>& stages) const {
        std::vector<Term> terms;
        std::vector<ArrayData> outputs;
        for (const Stage& stage : stages) {
            terms.push_back(stage.x);
            outputs.push_back(stage.result);
        }
        const auto provide = [&](Step& step) {
            fuse_each(step, terms, shape_, [this](const Node& number) { return variable_of(number); });
        };
        RowPass::run(*device_, {type_, shape_, provide}, {shape_, axis_}, folds_, outputs);
        for (const Stage& stage : stages) stage.result.texture->verdicts = stage.verdicts;
    }

    std::shared_ptr<Device> device_;  // It owns nothing.
    ElementType type_;
    Shape shape_;
    std::size_t axis_;
    // One of each for each fold.
    std::vector<Stage> stages_;
    std::vector<RowFold> folds_;
};

}  // namespace

ArrayData deferred_fold(Device& device, const Term& x, std::size_t axis, const RowFold& fold, Reuse reuse) {
    const Term light = fusable(x);
    if (auto* waiting = dynamic_cast<DeferredFolds*>(device.deferred().get())) {
        if (std::optional<ArrayData> result = waiting->add(light, axis, fold, reuse)) return *result;
    }
    device.launch_deferred();
    auto folds = std::make_unique<DeferredFolds>(device, light, axis);
    ArrayData result = folds->add(light, axis, fold, reuse).value();
    device.deferred() = std::move(folds);
    return result;
}

}  // namespace fragpu::algorithms
