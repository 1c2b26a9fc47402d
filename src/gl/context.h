#pragma once

#include <memory>
#include <optional>

#include "base/rect.h"
#include "gl/api.h"
#include "gl/buffer.h"
#include "gl/dirty.h"
#include "gl/error.h"
#include "gl/image/image_state.h"
#include "gl/name_table.h"
#include "gl/profile.h"
#include "gl/program/program_state.h"
#include "gl/state/state.h"
#include "gl/values.h"
#include "gl/vertex/arrays.h"

namespace rastrum::engine {
class Renderer;
}

namespace rastrum::gl {

struct Dispatch;
extern const Dispatch kExecuteDispatch, kCompileDispatch, kInsideBeginDispatch;
extern const Dispatch kCoreDispatch, kEs1Dispatch, kEs3Dispatch;  // These APIs have no glBegin and no display lists.

class AssemblyObject;
struct AssemblyState;
struct AttributeStacks;
class DebugOutput;
struct DisplayList;
struct Evaluators;
class Immediate;
struct Lists;
class Pipeline;
struct Queries;
struct RenderMode;
struct Sync;
struct TransformFeedbacks;

// The objects that contexts share. Textures and renderbuffers are in ImageState::shared.
struct ShareGroup {
    NameTable<Buffer> buffers;
    NameTable<const DisplayList> lists;
    NameTable<Sync> syncs;
    NameTable<AssemblyObject> assembly_programs;
};

// One thread uses a context at a time.
class Context : public AttributeState {
public:
    Context(const Profile& chosen, const Context* share);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    // Primitives of glBegin wait in a batch, which this first hands over. So always reach the renderer through here.
    engine::Renderer& renderer();

    bool inside_begin() const { return execution == &kInsideBeginDispatch; }
    void set_inside_begin(bool inside);
    std::optional<Rect> scissor() const;  // If the test is enabled.
    // Whether clears, pixel rectangles and accumulation do nothing. Blits heed only `condition_fails`.
    bool discards_fragments() const { return condition_fails || enabled[Capability::rasterizer_discard]; }

    const Profile profile;
    const Dispatch* dispatch = &kExecuteDispatch;   // Where entry points go: `execution`, unless a list is being made.
    const Dispatch* execution = &kExecuteDispatch;  // Where commands go to take effect.
    const char* command = "";                       // The one that is running, for messages.
    GLenum error = GL_NO_ERROR;
    DirtySet dirty;
    bool has_had_drawable = false;
    bool condition_fails = false;  // That of glBeginConditionalRender.

    std::shared_ptr<ShareGroup> shared;
    Matrices matrices;
    BufferBindings buffers;
    VertexArrays arrays;
    ImageState images;
    ProgramState programs;

    // Shaders take these for constants until the application first shows that they are not.
    AttributeMask varying_materials = 0;  // Set between glBegin and glEnd.
    AttributeMask projective_inputs = 0;  // Texture coordinates whose q is not 1.
    Vec4 pixel_mapping{};  // Of the pixel rectangle being drawn: texel = (window - origin) * scale. Origin, then scale.

    const std::unique_ptr<Immediate> immediate;
    const std::unique_ptr<Pipeline> pipeline;
    const std::unique_ptr<Lists> lists;
    const std::unique_ptr<AttributeStacks> attribute_stacks;
    const std::unique_ptr<Evaluators> evaluators;
    const std::unique_ptr<Queries> queries;
    const std::unique_ptr<RenderMode> render_mode;
    const std::unique_ptr<TransformFeedbacks> feedbacks;
    const std::unique_ptr<AssemblyState> assembly;
    const std::unique_ptr<DebugOutput> debug;

private:
    std::unique_ptr<engine::Renderer> renderer_;
};

// Every call reads it, so it has the cheapest model of thread-local storage, as libglvnd's own pointer does.
[[gnu::tls_model("initial-exec")]] extern thread_local constinit Context* current_context;

}  // namespace rastrum::gl
