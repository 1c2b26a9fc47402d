#include "gl/fuzz/calls.h"

#include <algorithm>
#include <random>

#include "gl/support/gl_test.h"

namespace rastrum::test {
namespace {

TEST(AnyCalls, LeaveOtherContextsDrawing) {
    const GlContext bystander;
    std::mt19937 random(1);
    CallCounts total;
    for (int run = 0; run < 200; ++run) {
        std::vector<uint8_t> bytes(3000);
        std::generate(bytes.begin(), bytes.end(), random);
        const CallCounts counts = make_calls(bytes);
        total = {total.made + counts.made, total.accepted + counts.accepted};
        bystander.make_current();
        const Color color{uint8_t(run), 0, 0, 255};
        glColor3ub(color.r, 0, 0);
        glRectf(-1, -1, 1, 1);
        ASSERT_TRUE(all_pixels_are(color)) << "after run " << run;
    }
    // Calls that were all refused would test little.
    EXPECT_GT(4 * total.accepted, total.made);
}

}  // namespace
}  // namespace rastrum::test
