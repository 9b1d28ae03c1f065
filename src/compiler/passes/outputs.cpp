#include "compiler/passes/outputs.hpp"

#include "compiler/passes/storage.hpp"

namespace fragpu::compiler {

Outputs::Outputs(ir::Builder& builder, const Plan& plan, const Variant& variant, int lanes)
    : builder_(builder), plan_(plan), variant_(variant) {
    for (int lane = 0; lane < lanes; ++lane) {
        sites_.push_back(
            {ir::new_variable("fault", ir::Type::u32), ir::new_variable("suspect", ir::Type::u32)});
        for (const ir::VariableRef& site : sites_.back()) builder_.store(site, builder_.zero(ir::Type::u32));
    }
}

void Outputs::write(int lane, const ir::Values& results, ir::Value exists) {
    const auto parts = static_cast<std::size_t>(variant_.parts());
    const auto part = static_cast<std::size_t>(lane / variant_.lanes());
    for (std::size_t at = 0; at < variant_.outputs.size(); ++at)
        write_channels(at * parts + part, lane % variant_.lanes(), packed(variant_.outputs[at], results));
    for (std::size_t at = 0; at < 2; ++at)
        builder_.store_if(exists, sites_[static_cast<std::size_t>(lane)][at],
                          results[results.size() - 2 + at]);
}

/// A tile of several texels has no sites, so its report is only the canary.
void Outputs::write_report() {
    if (!variant_.has_report()) return;
    const auto word = [this](std::int64_t value) { return builder_.integer(ir::Type::u32, value); };
    const ir::Value cut =
        variant_.canary
            ? builder_.add(
                  {.op = ir::Op::native, .type = ir::Type::boolean, .name = "fragpu_loops_were_cut()"})
            : builder_.boolean(false);
    for (int lane = 0; lane < (variant_.one_lane ? 1 : variant_.lanes()); ++lane) {
        const auto& [fault, suspect] = sites_[static_cast<std::size_t>(lane)];
        const ir::Value if_cut = variant_.phases ? builder_.load(suspect) : word(0);
        const ir::Value site =
            variant_.has_sites ? builder_.select(cut, if_cut, builder_.load(fault)) : word(0);
        const ir::Value doubled = builder_.op(ir::Op::multiply, {site, word(2)});
        write_channels(variant_.outputs.size() * static_cast<std::size_t>(variant_.parts()), lane,
                       {builder_.op(ir::Op::add, {doubled, builder_.select(cut, word(1), word(0))})});
    }
}

/// The channels that hold a result.
ir::Values Outputs::packed(const Variant::Output& output, const ir::Values& results) {
    std::size_t first = 0;
    for (std::size_t at = 0; at < output.result; ++at) first += plan_.module.results[at].value_type.size;
    ir::Arithmetic arithmetic(builder_, plan_.module.library);
    const auto scalars = std::span(results).subspan(first, value_type_of(output.type).size);
    return encoded(builder_, arithmetic, output.type, {scalars.begin(), scalars.end()});
}

/// A lone element is copied to every lane, and the colour mask keeps the right one.
void Outputs::write_channels(std::size_t target, int lane, const ir::Values& channels) {
    const auto width = static_cast<std::size_t>(4 / variant_.lanes());
    for (std::size_t channel = 0; channel < 4; ++channel) {
        if (variant_.one_lane || channel / width == static_cast<std::size_t>(lane))
            builder_.add({.op = ir::Op::output,
                          .operands = {channels[channel % channels.size()]},
                          .number = 4 * target + channel});
    }
}

}  // namespace fragpu::compiler
