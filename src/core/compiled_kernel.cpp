#include "core/compiled_kernel.hpp"

#include <algorithm>
#include <bit>

#include "compiler/kernel/limits.hpp"

namespace fragpu::detail {
namespace {

/// The module keeps its kernel alive.
std::shared_ptr<const compiler::Module> module_of(const std::shared_ptr<const compiler::Kernel>& kernel,
                                                  compiler::Libraries& libraries,
                                                  const compiler::Constants& constants) {
    return {parse(*kernel, libraries, constants).release(),
            [kernel](const compiler::Module* module) { delete module; }};
}

/// Unlike ==, this tells the zeros apart, and a NaN is like itself.
bool have_same_bits(const std::vector<double>& a, const std::vector<double>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](double x, double y) {
        return std::bit_cast<std::uint64_t>(x) == std::bit_cast<std::uint64_t>(y);
    });
}

}  // namespace

Specialisation::Specialisation(std::shared_ptr<const compiler::Module> module, const compiler::Target& target,
                               Facts facts)
    : module_(std::move(module)),
      target_(target),
      facts_(std::move(facts)),
      plan_(prepare(*module_, target, facts_.is_large)) {}

bool Specialisation::is_for(const Facts& facts) const {
    return facts.is_large == facts_.is_large &&
           std::equal(facts.constants.begin(), facts.constants.end(), facts_.constants.begin(),
                      facts_.constants.end(), have_same_bits);
}

Specialisation::Compiled Specialisation::compile(ShaderCache& cache, const compiler::Variant& variant) {
    const auto known = std::ranges::find(known_, variant, &Known::variant);
    if (std::shared_ptr<Shader> found = known != known_.end() ? known->shader.lock() : nullptr) {
        std::rotate(known_.begin(), known, known + 1);
        cache.mark_used(*found);
        return {std::move(found), known_.front().scheduled};
    }
    // Arguments that keep changing would otherwise compile a shader for each small value, each residue,
    // and each way that they can lead outside arrays.
    constexpr std::ptrdiff_t most_with_values = 3;
    constexpr std::size_t most_particular = 8;
    if (known_.size() >= most_particular && variant != variant.general())
        return compile(cache, variant.general());
    if (variant.has_values() &&
        std::ranges::count_if(known_, &compiler::Variant::has_values, &Known::variant) >= most_with_values)
        return compile(cache, variant.without_values());
    const compiler::Lowered lowered = lower(plan_, variant, target_);
    std::shared_ptr<Shader> made = cache.get(lowered);
    std::erase_if(known_, [](const Known& each) { return each.shader.expired(); });
    known_.insert(known_.begin(), {variant, lowered.variant, made});
    return {std::move(made), known_.front().scheduled};
}

CompiledKernel::CompiledKernel(compiler::Libraries& libraries, compiler::Kernel kernel)
    : libraries_(libraries),
      kernel_(std::make_shared<compiler::Kernel>(std::move(kernel))),
      checked_(module_of(kernel_, libraries, {})) {
    // Only the simplified code can say whether it is too large.
    if (checked_->cost > compiler::limits::cost(libraries.target()) && !checked_->has_stand_ins) latest();
}

const std::shared_ptr<Specialisation>& CompiledKernel::specialise(Facts facts) {
    const auto known = std::ranges::find_if(known_, [&](const auto& each) { return each->is_for(facts); });
    if (known != known_.end()) {
        std::rotate(known_.begin(), known, known + 1);
        return known_.front();
    }
    auto module = checked_->has_stand_ins ? module_of(kernel_, libraries_, facts.constants) : checked_;
    known_.insert(known_.begin(),
                  std::make_shared<Specialisation>(std::move(module), libraries_.target(), std::move(facts)));
    if (known_.size() > ShaderCache::capacity) known_.pop_back();
    return known_.front();
}

const Specialisation& CompiledKernel::latest() {
    if (!known_.empty()) return *known_.front();
    for (int stand_in = 1;; stand_in *= 4) {
        Facts likely{.is_large = std::vector<bool>(checked_->has_loops ? kernel_->parameters.size() + 1 : 0)};
        for (const compiler::Parameter& parameter : kernel_->parameters) {
            if (checked_->has_stand_ins)
                likely.constants.emplace_back(parameter.is_const ? parameter.value_type.size : 0,
                                              static_cast<double>(stand_in));
        }
        try {
            return *specialise(std::move(likely));
        } catch (const Error&) {
            if (stand_in > 100) throw;  // Before that, it may be an array of `n - 1` or of `4096 / n`.
        }
    }
}

}  // namespace fragpu::detail
