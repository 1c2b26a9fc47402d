#include "base/rect.h"

#include <gtest/gtest.h>

namespace rastrum {
namespace {

TEST(Rect, AnIntersectionIsWhatBothCover) { EXPECT_EQ(intersect({0, 0, 8, 6}, {2, -3, 20, 4}), (Rect{2, 0, 8, 4})); }

TEST(Rect, RectanglesThatDoNotMeetLeaveNoFarEdges) {
    constexpr int kLeast = std::numeric_limits<int>::min(), kMost = std::numeric_limits<int>::max();
    EXPECT_EQ(intersect({0, 0, 8, 6}, Rect::from_size(kLeast, 0, 0, 4)), Rect{});
    EXPECT_EQ(intersect({0, 0, 8, 6}, Rect::from_size(0, kMost, 4, kMost)), Rect{});
}

}  // namespace
}  // namespace rastrum
