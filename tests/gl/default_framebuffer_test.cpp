#include "gl/support/gl_test.h"

namespace rastrum::test {
namespace {

using DefaultFramebuffer = GlTest;

TEST_F(DefaultFramebuffer, StartsAsZeros) { EXPECT_TRUE(all_pixels_are(kClear)); }

TEST_F(DefaultFramebuffer, HasItsOriginAtTheBottomLeft) {
    clear_to(kBlue);
    use_window_coordinates();
    glColor3f(1, 0, 0);
    glRecti(0, 0, 10, 20);
    EXPECT_TRUE(pixels_are(0, 0, 10, 20, kRed));
    EXPECT_EQ(count_pixels(kBlue), kSize * kSize - 200);
}

}  // namespace
}  // namespace rastrum::test
