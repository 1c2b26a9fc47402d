// Pixels in display lists. GL 2.1 §5.4: the pixel store applies when a list is made, and transfers when it runs.
#pragma once

#include <vector>

#include "gl/image/pixel/client_pixels.h"
#include "gl/list/record.h"

namespace rastrum::gl {

// A copy of just the rows that are used, still in the application's format.
class CapturedPixels {
public:
    explicit CapturedPixels(const ClientPixels& original);

    ClientPixels pixels() const;

private:
    ClientPixels description_;
    std::vector<std::byte> bytes_;
};

// `command(Context&, const ClientPixels&)` gives an Error.
template <class Command>
void record_with_pixels(Context& context, const ClientPixels& pixels, Command command) {
    record(context, [captured = CapturedPixels(pixels), command](Context& caller) {
        check(caller, command(caller, captured.pixels()));
    });
}

}  // namespace rastrum::gl
