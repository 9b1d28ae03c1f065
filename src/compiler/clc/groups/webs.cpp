#include "compiler/clc/groups/webs.hpp"

#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/ir/rewriter.hpp"

namespace fragpu::compiler::clc::groups {
namespace {

class WebSplitter : public ir::Rewriter {
public:
    WebSplitter(ir::Builder& builder, const ir::Function& function) : Rewriter(builder) {
        follow(function.body);
        while (!loaded_.empty()) {
            const Version version = loaded_.back();
            loaded_.pop_back();
            for (const Version source : std::exchange(versions_[version].sources, {})) {
                versions_[web_of(source)].like = web_of(version);
                loaded_.push_back(source);
            }
        }
    }

private:
    /// What a cell holds after a store, or where ways meet.
    using Version = std::size_t;
    using Held = std::unordered_map<const ir::Variable*, Version>;

    struct Node {
        Version like;  // Another of its web, or itself.
        std::vector<Version> sources{};
        ir::VariableRef cell{};
    };

    ir::Value rewrite(const ir::Instruction& old) override {
        const auto version = accesses_.find(&old);
        if (version == accesses_.end()) return copy(old);
        ir::VariableRef& cell = versions_[web_of(version->second)].cell;
        if (!cell) cell = ir::new_variable(old.variable->name, old.variable->type);
        ir::Instruction renamed = old;
        renamed.variable = cell;
        return copy(renamed);
    }

    void follow(const ir::Block& block) {
        for (const ir::Value each : block) {
            if (each->op == ir::Op::branch) follow_branch(*each);
            if (each->op == ir::Op::loop) follow_loop(*each);
            if (each->op == ir::Op::leave) flow_into(*exit_);
            if (each->op == ir::Op::store && each->variable->length == 0)
                accesses_[each] = held_[each->variable.get()] = add();
            if (each->op == ir::Op::load && each->variable->length == 0)
                loaded_.push_back(accesses_[each] = held(each->variable.get()));
        }
    }

    void follow_branch(const ir::Instruction& branch) {
        const Held after = meeting_for(branch);
        Held before;
        for (const auto& [variable, version] : after) before[variable] = held(variable);
        for (const ir::Block& side : branch.blocks) {
            move_to(before);
            follow(side);
            if (!ends_by_leaving(side)) flow_into(after);
        }
        move_to(after);
    }

    void follow_loop(const ir::Instruction& loop) {
        const Held start = meeting_for(loop), exit = meeting_for(loop);
        flow_into(start);
        move_to(start);
        const Held* const outer = std::exchange(exit_, &exit);
        follow(loop.blocks[0]);
        exit_ = outer;
        flow_into(start);
        move_to(exit);
    }

    /// A new version of each cell that it sets.
    Held meeting_for(const ir::Instruction& instruction) {
        Held meeting;
        ir::walk({&instruction}, [&](const ir::Instruction& each) {
            if (each.op == ir::Op::store && !meeting.contains(each.variable.get()))
                meeting[each.variable.get()] = add();
        });
        return meeting;
    }

    void flow_into(const Held& meeting) {
        for (const auto& [variable, version] : meeting) {
            const Version source = held(variable);
            versions_[version].sources.push_back(source);
        }
    }

    void move_to(const Held& place) {
        for (const auto& [variable, version] : place) held_[variable] = version;
    }

    Version held(const ir::Variable* variable) {
        const auto known = held_.find(variable);
        return known != held_.end() ? known->second : held_[variable] = add();
    }

    Version add() { return versions_.emplace_back(Node{versions_.size()}).like; }

    Version web_of(Version version) {
        while (versions_[version].like != version)
            version = versions_[version].like = versions_[versions_[version].like].like;
        return version;
    }

    std::vector<Node> versions_;
    std::unordered_map<ir::Value, Version> accesses_;
    std::vector<Version> loaded_;  // Those whose sources are yet to join their webs.
    Held held_;
    const Held* exit_ = nullptr;  // Of the innermost loop.
};

}  // namespace

ir::Function with_a_variable_for_each_web(const ir::Function& function) {
    return ir::run_pass<WebSplitter>(function, function);
}

}  // namespace fragpu::compiler::clc::groups
