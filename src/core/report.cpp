#include "core/report.hpp"

#include <algorithm>
#include <utility>

#include "compiler/glsl/runtime.hpp"
#include "core/array.hpp"
#include "gl/transfer.hpp"
#include "runtime_shaders.hpp"
#include "support/fail.hpp"

namespace fragpu::detail {
namespace {

// As in shaders/runtime/search_report.glsl.
constexpr std::size_t texels_joined = 16;
enum Finding { first_site, first_element, cut_word };

ArrayData allocate_words(Device& device, std::size_t texels) {
    return allocate(device, ElementType::uint32, 4 * texels);
}

/// `macros` are those of search_report.glsl.
ShaderText search_text(const compiler::Target& target, bool compute, const std::string& macros) {
    compiler::Uniforms uniforms(target, compute);
    std::string text = concat(preamble(target, compute), macros, texel_runtime(uniforms, compute));
    text += uniforms.declare("ivec4", "source_layout");
    text += uniforms.declare("int", "lanes");
    append(text,
           compute ? compiler::image_output(ElementType::uint32, 0, "findings")
                   : compiler::fragment_output(ElementType::uint32, 0, "findings"),
           runtime::shader_file("search_report.glsl"), compute ? uniforms.compute_main() : "");
    return {compute ? "" : vertex_shader(target, uniforms),
            text,
            {{{"source", "source_layout"}}, {{"lanes", {Scalar::int32}}}}};
}

/// The passes that reduce a report to one texel, in order. There is at least one. They stay on the engine
/// that wrote it, as a GPU that computes well may draw slowly.
std::vector<Dispatch> plan_search(Device& device, Engine engine, ArrayData source, int lanes) {
    const bool compute = engine == Engine::compute;
    std::vector<Dispatch> passes;
    do {
        const std::string macros =
            concat("#define is_first_pass ", int{passes.empty()}, "\n#define is_compute ", int{compute},
                   "\n#define Sampler ",
                   compiler::sampler_type(ElementType::uint32, source.texture->layout().layered()), '\n');
        const auto text = [&] { return search_text(device.libraries().target(), compute, macros); };
        const ArrayData findings = allocate_words(device, divide_up(source.texels(), texels_joined));
        passes.push_back({.shader = device.shaders().get(concat("search ", macros), text),
                          .inputs = {source},
                          .targets = {findings},
                          .uniforms = {UniformValue{static_cast<double>(lanes)}},
                          .range = EachTexel{engine}});
        source = findings;
    } while (source.texels() > 1);
    return passes;
}

}  // namespace

Report::Report(Device& device, const Dispatch& dispatch)
    : describe_fault_(dispatch.describe_fault), describe_cut_(dispatch.describe_cut) {
    const Engine engine = dispatch.is_compute() ? Engine::compute : Engine::fragment;
    if (device.max_targets_with_report(engine) == 0) {
        fail(Errc::unsupported,
             "this driver writes one array at a time, so it cannot report on a kernel's asserts, checks and "
             "loops beside its result");
    }
    const ArrayData& first = dispatch.targets[0];
    if (describe_fault_) {
        data_ = allocate_words(device, first.texels());
        search_ = plan_search(device, engine, data_, lanes_of(first.type));
        return;
    }
    const bool has_groups = std::holds_alternative<WorkGroups>(dispatch.range);
    if (const auto* tiles = std::get_if<EachTile>(&dispatch.range)) {
        gl::Layout layout = tiles->untiling[0].inputs[0].texture->layout();
        layout = {TexelFormat::rgba8ui, layout.width, layout.height};
        data_ = {ElementType::rgba8, tiles->count, device.pool().texture(layout)};
    } else {
        data_ = allocate(device, ElementType::rgba8, has_groups ? 1 : first.texels());
    }
    if (dispatch.is_compute()) gl::clear(device.driver(), *data_.texture);
}

void Report::search(Device& device) {
    for (Dispatch& pass : std::exchange(search_, {})) {
        data_ = pass.targets[0];
        device.submit(std::move(pass));
    }
}

std::optional<std::uint32_t> Report::find_cut(gl::Driver& driver) const {
    if (!has_canary()) return std::nullopt;
    if (!describe_fault_) return any_flag_is_set(driver, data_) ? std::optional(0U) : std::nullopt;
    Failures::Evidence findings{};
    gl::download(driver, *data_.texture, 0, std::as_writable_bytes(std::span(findings)));
    return findings[cut_word] != 0 ? std::optional(findings[cut_word] >> 1U) : std::nullopt;
}

void Report::check_faults(Device& device, std::span<const Dispatch> passes) const {
    if (!describe_fault_) return;
    const auto judge = [describe =
                            describe_fault_](const Failures::Evidence& findings) -> std::optional<Error> {
        if (findings[first_site] == 0) return std::nullopt;
        return describe(findings[first_site], findings[first_element]);
    };
    give_verdict(passes, device.failures().check_later(data_, judge));
}

void disregard_faults(Device& device, Dispatch& dispatch) {
    if (!dispatch.has_report()) return;
    dispatch.targets.push_back(allocate_words(device, dispatch.targets[0].texels()));
    dispatch.describe_fault = nullptr;
}

bool any_flag_is_set(gl::Driver& driver, const ArrayData& flags) {
    constexpr std::size_t piece_bytes = 1U << 20U;
    std::vector<std::uint32_t> piece;
    for (std::size_t offset = 0; offset < flags.bytes(); offset += piece_bytes) {
        piece.resize(std::min(piece_bytes, flags.bytes() - offset) / sizeof piece[0]);
        gl::download(driver, *flags.texture, offset, std::as_writable_bytes(std::span(piece)));
        if (std::ranges::max(piece) != 0) return true;
    }
    return false;
}

void give_verdict(std::span<const Dispatch> passes, const std::shared_ptr<Verdict>& verdict) {
    for (const Dispatch& pass : passes) {
        for (const ArrayData& target : pass.targets) target.texture->verdicts.push_back(verdict);
    }
}

}  // namespace fragpu::detail
