#include "clc/general_plan.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "clc/general/batch.hpp"
#include "clc/rates.hpp"
#include "compiler/clc/channels.hpp"

namespace fragpu::clc {
namespace general {
namespace {

Variant variant_for(detail::Device& device, const Arrays& arrays, const Work& work) {
    Variant variant{.objects = arrays.places(),
                    .textures = {{ElementType::uint32, Passes::are_layered(device)}},
                    .window_words = 4 * std::min<std::size_t>(device.max_targets(Engine::fragment), 4),
                    .axes = work.global[2] > 1   ? 3U
                            : work.global[1] > 1 ? 2U
                                                 : 1U};
    for (const detail::ArrayData& data : arrays.sampled()) {
        const gl::Layout& layout = data.texture->layout();
        const std::int64_t bytes = compiler::clc::channel_bytes(layout.format);
        variant.textures.push_back({compiler::clc::element_type(layout.format, bytes), layout.layered()});
    }
    return variant;
}

void run_batches(Batch& batch, const Work& work, std::size_t most_groups) {
    std::uint64_t groups = 1;
    for (std::size_t axis = 0; axis < work.global.size(); ++axis)
        groups *= work.global[axis] / work.local[axis];
    for (std::uint64_t first = 0; first < groups; first += most_groups)
        batch.run(first, static_cast<std::size_t>(std::min<std::uint64_t>(most_groups, groups - first)));
}

}  // namespace
}  // namespace general

GeneralPlan::GeneralPlan(std::shared_ptr<const Code> code) : code_(std::move(code)) {}

Offer GeneralPlan::offer(detail::Device& device, const Work& work) {
    constexpr double batch_items = 65'536, host_for_an_item = 0.08, host_for_an_access = 0.01;
    const Rates& rates = rates_of(device, Engine::fragment);
    const compiler::clc::Effort& effort = work.effort;
    const double passes = 1 + effort.barriers + effort.atomics / 2;
    const double round_trips =
        passes * std::ceil(work.items() / batch_items) * 4 * (rates.dispatch + rates.wait);
    const double host =
        passes * host_for_an_item + (effort.accesses + effort.local_accesses) * host_for_an_access;
    return {.run = 4 * rates.time_of(work.items(), effort) + round_trips + work.items() * host,
            .setup = variants_.empty() ? 2 * rates.shader : 0};
}

std::optional<Declined> GeneralPlan::run(detail::Device& device, const Work& work) {
    const general::Arrays arrays(device, code_->entry, work);
    const std::shared_ptr<general::Shaders> shaders = shaders_for(device, arrays, work);
    general::Passes passes(device, arrays, work);
    general::Pages pages(device, arrays);
    general::Logs logs(*code_, work, pages);
    general::Batch batch(device, *code_, work, *shaders, passes, pages, logs);
    try {
        general::run_batches(batch, work, std::min(batch.most_groups(), arrays.most_groups()));
        pages.finish();
    } catch (const Error& error) {
        pages.abandon(error);
        logs.flush_prints();
        throw;
    } catch (...) {
        pages.abandon(
            Error(Errc::out_of_memory, "an OpenCL kernel was stopped after it had changed this array"));
        throw;
    }
    return std::nullopt;
}

std::shared_ptr<general::Shaders> GeneralPlan::shaders_for(detail::Device& device,
                                                           const general::Arrays& arrays, const Work& work) {
    constexpr std::size_t most_variants = 8;
    general::Variant variant = general::variant_for(device, arrays, work);
    for (const auto& shaders : variants_) {
        if (shaders->variant() == variant) return shaders;
    }
    if (variants_.size() == most_variants) variants_.erase(variants_.begin());
    return variants_.emplace_back(std::make_shared<general::Shaders>(device, *code_, std::move(variant)));
}

}  // namespace fragpu::clc
