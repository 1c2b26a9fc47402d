// A graph of which face covers which orders most of a scene with no splitting. Its strongly connected components are
// the knots, where faces cross or overlap in a cycle, and each knot gets a BSP tree.
#include "toolkit/vector/depth_sort.h"

#include <algorithm>

#include "toolkit/vector/bsp.h"
#include "toolkit/vector/face_index.h"
#include "toolkit/vector/hidden_faces.h"

namespace rastrum::drawing {
namespace {

using CoverGraph = std::vector<std::vector<uint32_t>>;  // for each face, those that cover a part of it

// `covers(other, face, overlap)` decides for each pair that overlaps.
template <class Covers>
CoverGraph cover_graph(const Faces& faces, Work& work, Covers covers) {
    const FaceIndex index(faces, work);
    CoverGraph graph(faces.size());
    std::atomic<size_t> overlaps = 0;
    work.in_batches(faces.size(), [&](const Work::Batch& batch) {
        Clipper clipper;
        for (uint32_t face = batch.begin; face < batch.end; ++face) {
            index.search(faces.corners(face), no_farther_than(faces.nearness(face).low), [&](uint32_t other) {
                if (other != face && clipper.intersect(faces.corners(face), faces.corners(other)) &&
                    covers(other, face, clipper.result()))
                    graph[face].push_back(other);
                return true;
            });
            if (!graph[face].empty()) Work::check_pieces(overlaps += graph[face].size());
        }
    });
    return graph;
}

// Tarjan, "Depth-first search and linear graph algorithms", 1972, with its own stack.
class KnotFinder {
public:
    explicit KnotFinder(const CoverGraph& graph) : graph_(graph), reach_(graph.size(), kUnseen) {}

    // Visits each component after all that cover it.
    void run(FunctionRef<void(std::span<const uint32_t>)> visit) {
        for (uint32_t root = 0; root < graph_.size(); ++root) {
            if (reach_[root] == kUnseen) enter(root);
            while (!path_.empty()) advance(visit);
        }
    }

private:
    static constexpr uint32_t kUnseen = UINT32_MAX, kDone = UINT32_MAX - 1;

    struct Step {
        uint32_t face, position, next = 0;
    };

    void enter(uint32_t face) {
        reach_[face] = uint32_t(open_.size());
        path_.push_back({face, reach_[face]});
        open_.push_back(face);
    }

    void advance(FunctionRef<void(std::span<const uint32_t>)> visit) {
        Step& step = path_.back();
        for (; step.next < graph_[step.face].size(); ++step.next) {
            const uint32_t other = graph_[step.face][step.next];
            if (reach_[other] == kUnseen) return enter(other);
            reach_[step.face] = std::min(reach_[step.face], reach_[other]);
        }
        if (reach_[step.face] == step.position) {
            const auto component = std::span(open_).subspan(step.position);
            visit(component);
            for (const uint32_t face : component) reach_[face] = kDone;
            open_.resize(step.position);
        }
        path_.pop_back();
    }

    const CoverGraph& graph_;
    std::vector<uint32_t> reach_;  // the earliest position in `open_` that a face leads to
    std::vector<uint32_t> open_;
    std::vector<Step> path_;
};

// The faces that cover it must have their coats.
void choose_coat(const CoverGraph& graph, uint32_t face, std::vector<uint32_t>& coats) {
    for (const uint32_t other : graph[face]) coats[face] = std::max(coats[face], coats[other] + 1);
}

// Splitting leaves pieces that are hidden, and the others need their coats.
Coats coats_of_pieces(const Faces& front_first, Work& work) {
    Coats coats{without_hidden(front_first, work), {}};
    const CoverGraph graph =
        cover_graph(coats.faces, work, [](uint32_t other, uint32_t face, Corners) { return other < face; });
    coats.coat_of_face.resize(graph.size());
    for (uint32_t face = 0; face < graph.size(); ++face) choose_coat(graph, face, coats.coat_of_face);
    return coats;
}

void add_untied(const Faces& faces, std::span<const uint32_t> knot, Faces& front_first, Work& work) {
    Faces members, back_first;
    for (const uint32_t face : knot) members.add(faces, face);
    sort_by_bsp(std::move(members), back_first, work);
    for (uint32_t i = back_first.size(); i-- > 0;) front_first.add(back_first, i);
    Work::check_pieces(front_first.size());
}

}  // namespace

Coats sort_by_depth(const Faces& all_faces, Work& work) {
    Faces faces = without_hidden(all_faces, work);
    const CoverGraph graph = cover_graph(faces, work, [&](uint32_t other, uint32_t face, Corners overlap) {
        const Side order = depth_order(faces[other], faces[face], overlap);
        return order == Side::neither ? faces[other].wins_tie_with(faces[face]) : order != Side::negative;
    });

    std::vector<uint32_t> coats(faces.size());
    Faces front_first;
    bool knotted = false;
    KnotFinder(graph).run([&](std::span<const uint32_t> component) {
        if (component.size() > 1) {
            knotted = true;
            add_untied(faces, component, front_first, work);
        } else {
            front_first.add(faces, component[0]);
            choose_coat(graph, component[0], coats);
        }
    });
    return knotted ? coats_of_pieces(front_first, work) : Coats{std::move(faces), std::move(coats)};
}

}  // namespace rastrum::drawing
