#include "toolkit/path/cubic.h"

namespace rastrum::detail {

void flatten_path(const Path& path, const Transform& transform, const Precision& precision, Outline& outline) {
    const auto skip = [&](const Cubic& piece) { outline.add(piece.p[3]); };
    const auto follow = [&](const Cubic& piece, double squared_count) {
        walk_chords(piece, chord_count(squared_count), precision.tolerance, 0,
                    [&](double /*t*/, Vec2 point) { outline.add(point); });
    };
    outline.clear();
    const Vec2* point = path.points().data();
    for (const Path::Verb verb : path.verbs()) {
        if (verb == Path::Verb::move) outline.end_contour();
        if (verb == Path::Verb::cubic) {
            const Cubic cubic{{outline.points().back(), transform(point[0]), transform(point[1]), transform(point[2])}};
            divide_by_view(cubic, precision, follow, skip);
            point += 3;
        } else if (verb != Path::Verb::close) {
            outline.add(transform(*point++));
        }
    }
    outline.end_contour();
}

}  // namespace rastrum::detail
