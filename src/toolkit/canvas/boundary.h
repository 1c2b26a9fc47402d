#pragma once

#include "toolkit/canvas/edges.h"

namespace rastrum::detail {

// Finds the edges that really part the inside of a shape from its outside. Summing signed areas gives a pixel's mean
// winding number, which is its coverage only if all winding numbers there are 0 or 1; these edges make them so.
class BoundaryFinder {
public:
    // Gives up and returns false on a tangle whose crossings would cost far more than drawing it.
    bool find(const Chains& chains, FillRule rule, std::vector<Edge>& edges);

private:
    // A chain on the sweep line.
    struct Track {
        Chain chain;       // `top` follows the sweep down
        double since = 0;  // the height down to which its edges have been written
        int sign = 0;      // 1 if only its right is inside, -1 if only its left, or else 0
        int winding = 0;   // on its right
        int place = -1;    // on the sweep line

        // A right-hand neighbour that has been followed this far down, in case the two are parted and meet again.
        const Track* watched = nullptr;
        double watched_to = 0;
    };

    // Two tracks cross, or with no `right`, one ends.
    struct Event {
        double y = 0;
        Track *left = nullptr, *right = nullptr;

        bool operator<(const Event& other) const { return y > other.y; }
    };

    void start(Track& track);
    void end(Track& track);
    void cross(Track& left, Track& right);
    void watch_pair(int right_place);
    void schedule(const Event& event);
    void renumber(int first);
    void update_signs();
    void catch_up(Track& track);
    void write_edge(Track& track, double bottom);

    std::vector<Track> tracks_;
    std::vector<Track*> waiting_, line_;
    std::vector<Event> events_;
    std::vector<Edge>* edges_ = nullptr;
    FillRule rule_ = FillRule::nonzero;
    double y_ = 0;
    int changed_from_ = 0, changed_to_ = 0;  // the places whose winding numbers may be stale
    int64_t budget_ = 0;
};

}  // namespace rastrum::detail
