#include "core/tiles.hpp"

#include <algorithm>
#include <bit>

#include "compiler/glsl/runtime.hpp"
#include "core/device.hpp"
#include "runtime_shaders.hpp"
#include "support/text.hpp"

namespace fragpu::detail {
namespace {

/// `macros` are those of untile.glsl.
ShaderText untiling_text(const compiler::Target& target, bool compute, ElementType type, bool layered,
                         const std::string& macros) {
    compiler::Uniforms uniforms(target, compute);
    std::string text = concat(preamble(target, compute), macros, texel_runtime(uniforms, compute));
    text += uniforms.declare("ivec4", "grid");
    text += uniforms.declare("ivec4", "tiles_layout");
    append(text, "#define Texel ", compiler::texel_type(type), "\nuniform highp ",
           compiler::sampler_type(type, layered), " tiles;\n",
           compute ? compiler::image_output(type, 0, "result") : compiler::fragment_output(type, 0, "result"),
           runtime::shader_file("untile.glsl"), compute ? uniforms.compute_main() : "");
    return {compute ? "" : vertex_shader(target, uniforms),
            text,
            {{{"tiles", "tiles_layout"}}, {{"grid", {Scalar::int32, 4}}}}};
}

std::shared_ptr<Shader> untiling_shader(Device& device, Engine engine, ElementType type,
                                        const compiler::Grid& grid, compiler::Tile tile) {
    const int lanes = lanes_of(type);
    const bool is_whole = grid.columns % static_cast<std::size_t>(lanes) == 0 || grid.planes * grid.rows == 1;
    const bool compute = engine == Engine::compute;
    const std::string macros =
        concat("#define lanes ", lanes, "\n#define tile_rows ", tile.rows, "\n#define tile_texels ",
               tile.columns / lanes, "\n#define has_planes ", int{grid.planes > 1}, "\n#define whole_rows ",
               int{is_whole}, "\n#define is_compute ", int{compute}, '\n');
    return device.shaders().get(concat("untile ", to_string(type), macros), [&] {
        return untiling_text(device.libraries().target(), compute, type, tile.elements() > lanes, macros);
    });
}

/// llvmpipe gives each thread whole squares of 64 x 64, so there a few tiles are laid out across many such
/// squares. They keep some height, as it computes each block of 4 x 4 on the quad's diagonal twice.
gl::Layout layout_of_tiles(const DeviceInfo& info, const compiler::Grid& grid, compiler::Tile tile) {
    const std::size_t count = grid.tiles(tile);
    constexpr std::size_t least_rows = 4;
    std::size_t width = grid.is_padded ? grid.across(tile) : 1;
    while (width * width < count) width *= 2;
    if (info.software && count >= 1024)
        width = std::max(width, std::clamp<std::size_t>(std::bit_floor(count / 16), 128, 1024));
    width = std::min(width, info.max_texture_size);
    return {.width = width,
            .height = std::min(round_up(divide_up(count, width), least_rows), info.max_texture_size)};
}

}  // namespace

compiler::Room room_for(Device& device, const compiler::Variant& variant, const compiler::Grid& grid,
                        std::size_t targets) {
    const DeviceInfo& info = device.driver().capabilities.info;
    const bool is_eager = variant.tuning == compiler::Method::Tuning::eager;
    const double size = static_cast<double>(grid.planes * grid.rows) * static_cast<double>(grid.columns);
    if (size == 0 || size > compiler::most_that_is_small) return {};

    // The fewest tiles that keep the device busy. The compute engine is chosen only on a large GPU.
    const double least_tiles = is_eager ? 0 : info.software ? 256 : variant.compute ? 16'384 : 4096;
    const int usual = variant.one_lane ? 1 : variant.lanes();
    compiler::Room room{.elements = size >= 16 * least_tiles ? 16 : size >= 4 * least_tiles ? 4 : usual};

    constexpr std::size_t most_texels = 1U << 25U;
    constexpr std::size_t shortest_row = 3;  // A texel then lies in at most two.
    const std::size_t texels = grid.tiles({1, variant.lanes()}) +
                               grid.across({1, variant.lanes()}) * grid.planes;  // With any padding.
    const bool can_untile = !variant.has_sites && !variant.is_frugal && grid.columns >= shortest_row &&
                            texels <= most_texels &&
                            divide_up(texels, info.max_texture_size) <= info.max_texture_size;
    if (!can_untile || size < 4 * least_tiles) return room;
    room.parts = static_cast<int>(std::min<std::size_t>(targets, 4));
    room.is_tall = is_eager || grid.rows >= 16;
    room.is_wide = is_eager || grid.columns >= 64;
    return room;
}

EachTile each_tile(Device& device, Engine engine, const compiler::Grid& grid, compiler::Tile tile,
                   std::span<const ArrayData> targets) {
    EachTile range{engine, grid.tiles(tile), {}};
    gl::Layout layout = layout_of_tiles(device.driver().capabilities.info, grid, tile);
    const auto number = [](std::size_t value) { return static_cast<double>(value); };
    for (const ArrayData& target : targets) {
        layout.format = texel_format(target.type);
        layout.layers = static_cast<std::size_t>(tile.elements() / lanes_of(target.type));
        range.untiling.push_back(
            {.shader = untiling_shader(device, engine, target.type, grid, tile),
             .inputs = {{target.type, target.shape, device.pool().texture(layout)}},
             .targets = {target},
             .uniforms = {UniformValue{number(grid.columns), number(grid.rows), number(grid.across(tile)),
                                       number(grid.down(tile))}},
             .range = EachTexel{engine}});
    }
    return range;
}

}  // namespace fragpu::detail
