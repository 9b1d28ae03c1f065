#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

/// A fragment cannot append to a buffer. So it counts the words that it would write, and keeps only one.
class PrintCollector : public ir::Rewriter {
public:
    PrintCollector(ir::Builder& builder, Method::Job job) : Rewriter(builder), job_(job) {}

private:
    void begin() override {
        for (const ir::VariableRef& variable : {count_, word_}) builder().store(variable, number(0));
    }

    void end(ir::Values& results) override {
        if (job_ == Method::Job::results) return;
        results = {builder().load(job_ == Method::Job::count_words ? count_ : word_), number(0), number(0)};
    }

    ir::Value rewrite(const ir::Instruction& old) override {
        if (old.op != ir::Op::print) return copy(old);
        constexpr std::uint64_t most_counted = 1U << 31U;
        ir::Values words = now(old.operands);
        words.insert(words.begin(), number(old.number));
        const ir::Value first = builder().op(ir::Op::minimum, {builder().load(count_), number(most_counted)});
        const ir::Value wanted = builder().add({.op = ir::Op::argument, .type = ir::Type::u32});
        const ir::Value place = builder().op(ir::Op::subtract, {wanted, first});
        for (std::size_t at = 0; at < words.size(); ++at)
            builder().store_if(builder().op(ir::Op::equal, {place, number(at)}), word_, words[at]);
        builder().store(count_, builder().op(ir::Op::add, {first, number(words.size())}));
        return nullptr;
    }

    ir::Value number(std::uint64_t value) { return builder().constant(ir::Type::u32, value); }

    Method::Job job_;
    ir::VariableRef count_ = ir::new_variable("words", ir::Type::u32);
    ir::VariableRef word_ = ir::new_variable("word", ir::Type::u32);
};

}  // namespace

ir::Function collect_prints(const ir::Function& function, Method::Job job) {
    return run_pass<PrintCollector>(function, job);
}

}  // namespace fragpu::compiler
