#include "gl/image/pixel/glyph_sheet.h"

#include "engine/texture.h"
#include "gl/image/scratch.h"

namespace rastrum::gl {
namespace {

constexpr int kSheetWidth = 32, kSheetHeight = 2048;

std::shared_ptr<const engine::Texture> coverage_texture(int width, int height) {
    return rectangle_texture({std::make_shared<engine::Image>(array_format(ChannelType::unorm, 8, 1), width, height)});
}

GlyphSheet::Room room_in(const std::shared_ptr<const engine::Texture>& texture, int first_row) {
    return {texture, first_row, texture->images()[0]->rows(0).from(0, first_row)};
}

}  // namespace

GlyphSheet::Room GlyphSheet::take(int width, int height) {
    if (width > kSheetWidth || height > kSheetHeight) return room_in(coverage_texture(width, height), 0);
    if (!sheet_ || rows_used_ + height > kSheetHeight) {
        sheet_ = coverage_texture(kSheetWidth, kSheetHeight);
        rows_used_ = 0;
    }
    rows_used_ += height;
    return room_in(sheet_, rows_used_ - height);
}

}  // namespace rastrum::gl
